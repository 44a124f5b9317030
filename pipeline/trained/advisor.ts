import { createHash } from "node:crypto";
import { compareDecisions } from "../decisions/decision.js";
import { readApis } from "../graphs/apis.js";
import type { Graphs } from "../store/graphs.js";
import { Advisor, type AdvisorInput, trustInTags } from "../suggest/advisor.js";
import { type Course, planCourse } from "../suggest/model/lessons.js";
import { type SuggestionModel, trainModel } from "../suggest/model/train.js";
import { chanceOfNewTag, wantsKeyPhrases } from "../suggest/start/starting-tags.js";
import { termKey } from "../text/term-key.js";
import { readDismissedTerms } from "./learning.js";
import { readSenseSpace } from "./senses.js";
import { SUGGESTER_INPUTS, TAGGED_GRAPHS } from "./suggester-inputs.js";
import { readTaggedCatalogue, readTextIndex } from "./tagged-catalogue.js";

/** Told when the suggester has to be trained, which takes a while. */
export type Progress = (message: string) => void;

const PROSPECTS_PER_API = 3;
const MOST_PROSPECTS = 20_000;
/** Those with the fewest tags, to which one more matters most. */
const MOST_PROSPECTED_APIS = 20_000;

/** The digest is that of what is trained on. */
function readCourse(graphs: Graphs): Promise<Course & { digest: string }> {
  return graphs.remember("suggester-course", { reads: TAGGED_GRAPHS }, async (inputs) => {
    const { apis, concepts, tagging, verdicts, tagOf } = await readTaggedCatalogue(inputs);
    const lessons = [...verdicts]
      .flatMap(([api, ofApi]) => ofApi.map((decision) => ({ api, decision, tag: tagOf(decision.concept.iri) })))
      .sort((a, b) => compareDecisions(a.decision, b.decision))
      .flatMap(({ api, tag }) => {
        if (tag === undefined) return [];
        const imported = apis[api].tags.some((typed) => concepts.ofTag(typed) === concepts.all[tag]);
        return [{ api, tag, imported, accepted: tagging.tags[api].includes(tag) }];
      });
    const course = planCourse(tagging, lessons, apis.filter(({ tags }) => tags.length > 0).length);
    return { ...course, digest: createHash("sha256").update(JSON.stringify(course.trained)).digest("hex") };
  });
}

async function readModel(graphs: Graphs, onProgress?: Progress): Promise<SuggestionModel> {
  const { trained, digest } = await readCourse(graphs);
  const inputs = { reads: ["catalogue"], settings: ["embeddings" as const], key: digest, persist: true };
  return graphs.remember("suggester", inputs, async (sources) => {
    const space = await readSenseSpace(sources);
    if (trained.labels.length) onProgress?.("Training the suggester");
    const labels = trained.labels.map(([label]) => ({ label }));
    const senses = space && { apis: space.apis, concepts: await space.ofConcepts(labels) };
    return trainModel(await readTextIndex(sources), trained, { senses });
  });
}

function readColdStart(graphs: Graphs): Promise<Pick<AdvisorInput, "phrases" | "chanceOfNewTag">> {
  return graphs.remember(
    "cold-start",
    { reads: ["catalogue"], settings: ["closedVocabulary"], persist: true },
    async (inputs) => {
      const apis = await readApis(inputs);
      const typedTags = apis.map(({ tags }) => tags);
      const chance = chanceOfNewTag(typedTags);
      if (inputs.settings.closedVocabulary || !wantsKeyPhrases(typedTags))
        return { phrases: [], chanceOfNewTag: chance };
      const { keyPhrases } = await import("../suggest/start/key-phrases.js");
      const { partOfSpeechTagger } = await import("../text/word-roles.js");
      return {
        phrases: keyPhrases(apis, await readTextIndex(inputs), await partOfSpeechTagger()),
        chanceOfNewTag: chance,
      };
    },
  );
}

/** The suggester, which is trained if no cache holds it. Reads SUGGESTER_INPUTS. */
export function readAdvisor(graphs: Graphs, onProgress?: Progress): Promise<Advisor> {
  return graphs.remember("advisor", SUGGESTER_INPUTS, async (inputs) => {
    const { apis, verdicts } = await readTaggedCatalogue(inputs);
    const { phrases, chanceOfNewTag } = await readColdStart(inputs);
    // A key phrase must not bring back a tag that was dropped or is ignored.
    const unwanted = new Set([...(await readDismissedTerms(inputs)), ...inputs.settings.ignoreTags.map(termKey)]);
    const refusedLabels = [...verdicts].map(([api, ofApi]): [number, string[]] => [
      api,
      ofApi.flatMap(({ verdict, concept }) => (verdict === "reject" ? [concept.label] : [])),
    ]);
    const course = await readCourse(inputs);
    const isTaught =
      course.trained.labels.length === course.positions.length && trustInTags(course, chanceOfNewTag) === 1;
    const needsScheme = course.positions.length > 0 && !isTaught;
    return new Advisor({
      texts: apis,
      index: await readTextIndex(inputs),
      model: await readModel(inputs, onProgress),
      course,
      placing: needsScheme ? await (await import("./placing.js")).readPlacing(inputs) : undefined,
      senses: (await readSenseSpace(inputs))?.apis,
      phrases: phrases.filter(({ label }) => !unwanted.has(termKey(label))),
      chanceOfNewTag,
      refusedLabels: new Map(refusedLabels),
    });
  });
}

/**
 * The catalogue's best suggestions as of the last training, best first. A review queue then scores only the first few
 * APIs after each decision. Reads SUGGESTER_INPUTS.
 */
export async function readProspects(graphs: Graphs): Promise<{ api: number; label: string; score: number }[]> {
  const [{ digest, trained }, { concepts, tagging }] = [await readCourse(graphs), await readTaggedCatalogue(graphs)];
  // A concept made by accepting a key phrase was among the prospects already.
  const used = new Set(tagging.tags.flat());
  const offered = concepts.all.filter(({ origin }, tag) => origin !== "decision" || !used.has(tag));
  const key = JSON.stringify([digest, offered.map(({ label }) => label)]);
  const inputs = { ...SUGGESTER_INPUTS, reads: ["catalogue", "ontology"], key, persist: true };
  return graphs.remember("suggestion-prospects", inputs, async () => {
    const advisor = await readAdvisor(graphs);
    return [...trained.tags.keys()]
      .sort((a, b) => trained.tags[a].length - trained.tags[b].length)
      .slice(0, MOST_PROSPECTED_APIS)
      .flatMap((api) => advisor.prospects(api, PROSPECTS_PER_API).map(({ label, score }) => ({ api, label, score })))
      .sort((a, b) => b.score - a.score || a.api - b.api)
      .slice(0, MOST_PROSPECTS);
  });
}
