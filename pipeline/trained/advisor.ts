import { readApis } from "../graphs/apis.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import type { Graphs } from "../store/graphs.js";
import { Advisor, type AdvisorInput } from "../suggest/advisor.js";
import { type SuggestionModel, trainModel } from "../suggest/model/train.js";
import type { KeyPhrase } from "../suggest/start/key-phrases.js";
import { chanceOfNewTag, wantsKeyPhrases } from "../suggest/start/starting-tags.js";
import { termKey } from "../text/term-key.js";
import { readDismissedTerms } from "./learning.js";
import { readSettledTagging, type SettledTagging } from "./settled-tagging.js";
import { SUGGESTER_INPUTS } from "./suggester-inputs.js";
import { readTaggedCatalogue, readTextIndex } from "./tagged-catalogue.js";

/** Told when the suggester has to be trained, which takes a while. */
export type Progress = (message: string) => void;

const PROSPECTS_PER_API = 3;
const MOST_PROSPECTS = 20_000;

function readModel(
  graphs: Graphs,
  { tagging, digest }: SettledTagging,
  onProgress?: Progress,
): Promise<SuggestionModel> {
  return graphs.remember("suggester", { reads: ["catalogue"], key: digest, persist: true }, async (inputs) => {
    onProgress?.("Training the suggester");
    return trainModel(await readApis(inputs), await readTextIndex(inputs), tagging);
  });
}

function readColdStart(graphs: Graphs): Promise<Pick<AdvisorInput, "phrases" | "chanceOfNewTag">> {
  return graphs.remember("cold-start", { reads: ["catalogue"], persist: true }, async (inputs) => {
    const apis = await readApis(inputs);
    const typedTags = apis.map(({ tags }) => tags);
    const chance = chanceOfNewTag(typedTags);
    if (!wantsKeyPhrases(typedTags)) return { phrases: [], chanceOfNewTag: chance };
    const { keyPhrases } = await import("../suggest/start/key-phrases.js");
    const { partOfSpeechTagger } = await import("../text/word-roles.js");
    return {
      phrases: keyPhrases(apis, await readTextIndex(inputs), await partOfSpeechTagger()),
      chanceOfNewTag: chance,
    };
  });
}

/** A key phrase must not bring back a tag that was dropped or is ignored, nor add to a closed vocabulary. */
async function allowedPhrases(graphs: Graphs, phrases: KeyPhrase[]): Promise<KeyPhrase[]> {
  if (graphs.settings.closedVocabulary) return [];
  const unwanted = new Set([...(await readDismissedTerms(graphs)), ...graphs.settings.ignoreTags.map(termKey)]);
  return phrases.filter(({ label }) => !unwanted.has(termKey(label)));
}

/** The suggester, which is trained if no cache holds it. Reads SUGGESTER_INPUTS. */
export function readAdvisor(graphs: Graphs, onProgress?: Progress): Promise<Advisor> {
  return graphs.remember("advisor", SUGGESTER_INPUTS, async (inputs) => {
    const [{ apis, tagging, verdicts, tagOf }, settled, index, coldStart] = await Promise.all([
      readTaggedCatalogue(inputs),
      readSettledTagging(inputs),
      readTextIndex(inputs),
      readColdStart(inputs),
    ]);
    const refusedLabels = [...verdicts].map(([api, ofApi]): [number, string[]] => [
      api,
      ofApi.flatMap(({ verdict, concept }) => (verdict === "reject" ? [concept.label] : [])),
    ]);
    return new Advisor({
      texts: apis,
      index,
      model: await readModel(inputs, settled, onProgress),
      trained: settled.tagging,
      successors: settled.iris.map(tagOf),
      current: tagging,
      ...coldStart,
      phrases: await allowedPhrases(inputs, coldStart.phrases),
      refusedLabels: new Map(refusedLabels),
    });
  });
}

/**
 * The catalogue's best suggestions as of the checkpoint, best first. A review queue then scores only the first few APIs
 * after each decision. Reads SUGGESTER_INPUTS.
 */
export async function readProspects(graphs: Graphs): Promise<{ api: number; label: string }[]> {
  const settled = await readSettledTagging(graphs);
  const { tagging, digest } = settled;
  const inputs = {
    reads: ["catalogue", "ontology"],
    settings: ["closedVocabulary" as const],
    key: digest,
    persist: true,
  };
  return graphs.remember("suggestion-prospects", inputs, async (sources) => {
    const used = new Set(settled.iris);
    const vocabulary = (await readVocabulary(sources, "ontology")).terms.filter(({ iri }) => !used.has(iri));
    const labels = [...tagging.labels, ...vocabulary.map((term) => term.labels.map(({ text }) => text))];
    const advisor = new Advisor({
      texts: await readApis(sources),
      index: await readTextIndex(sources),
      model: await readModel(sources, settled),
      trained: tagging,
      successors: [...settled.iris.keys()],
      current: { ...tagging, labels: labels.filter((spellings) => spellings.length) },
      ...(await readColdStart(sources)),
      ...(sources.settings.closedVocabulary && { phrases: [] }),
      refusedLabels: new Map(),
    });
    return tagging.tags
      .flatMap((_, api) => advisor.forApi(api, PROSPECTS_PER_API).map(({ label, score }) => ({ api, label, score })))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_PROSPECTS);
  });
}
