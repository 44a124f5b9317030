import { createHash } from "node:crypto";
import { compareText, groupBy, unique } from "../collections.js";
import type { Decision } from "../decisions/decision.js";
import { readApis } from "../graphs/apis.js";
import { readDecisions } from "../graphs/decisions.js";
import { editConcepts } from "../graphs/edited-concepts.js";
import type { Graphs } from "../store/graphs.js";
import type { Tagging } from "../suggest/model/tagging.js";
import { TAGGED_GRAPHS } from "./suggester-inputs.js";
import { readTaggedCatalogue } from "./tagged-catalogue.js";

/** The tags that the suggester is trained on. */
export interface SettledTagging {
  /** By tag, its concept. Only concepts in use are tags. */
  iris: string[];
  tagging: Tagging;
  digest: string;
}

/** The suggester is trained again each time that decisions have added up to one for so many APIs. */
const APIS_PER_DECISION = 20;

/**
 * The tags as they stood at the last checkpoint in the log of decisions. Later decisions are learnt without training.
 * The checkpoint depends on the log alone, so that a warm process and a fresh one suggest the same. Reads SUGGESTER_INPUTS.
 */
export async function readSettledTagging(graphs: Graphs): Promise<SettledTagging> {
  const decisions = (await readDecisions(graphs)).filter(({ type }) => type !== "is-a" && type !== "link");
  const pending = decisions.length % Math.ceil((await readApis(graphs)).length / APIS_PER_DECISION);
  if (!pending) return graphs.remember("current-tagging", { reads: TAGGED_GRAPHS }, currentTagging);
  const settled = decisions.slice(0, -pending);
  const key = settled.map(({ id }) => id).join();
  const inputs = { reads: ["catalogue", "spellings", "ontology"], settings: ["closedVocabulary" as const], key };
  return graphs.remember("settled-tagging", inputs, (sources) => taggingAfter(sources, settled));
}

async function currentTagging(graphs: Graphs): Promise<SettledTagging> {
  const { apis, concepts, tagging } = await readTaggedCatalogue(graphs);
  const labels = new Map(concepts.all.map(({ iri }, tag) => [iri, tagging.labels[tag]]));
  const rejected = tagging.rejected.map((tags) => tags.map((tag) => concepts.all[tag].iri));
  return inFixedOrder(
    labels,
    apis.map((api) => api.concepts),
    rejected,
  );
}

async function taggingAfter(graphs: Graphs, decisions: Decision[]): Promise<SettledTagging> {
  const { editor } = await editConcepts(graphs, decisions);
  const concepts = [...editor.concepts.values()].filter(({ listed, successor }) => listed && !successor);
  const labels = new Map(concepts.map(({ iri, labels }) => [iri, labels.map(({ text }) => text)]));
  const ofTag = new Map(concepts.flatMap(({ iri, tags }) => tags.map((tag) => [tag, iri])));
  const rulings = groupBy(
    decisions.filter((decision) => decision.type === "tag"),
    ({ api }) => api.iri,
  );

  const verdicts = (await readApis(graphs)).map(({ iri, tags }) => {
    const has = new Map(tags.map((tag) => [ofTag.get(tag) ?? "", true]));
    for (const { concept, verdict } of rulings.get(iri) ?? []) {
      has.set(editor.current(concept.iri)?.iri ?? "", verdict === "accept");
    }
    return [...has].filter(([concept]) => labels.has(concept));
  });
  const ruled = (wanted: boolean) =>
    verdicts.map((ofApi) => ofApi.flatMap(([iri, has]) => (has === wanted ? [iri] : [])));
  return inFixedOrder(labels, ruled(true), ruled(false));
}

/** Equal taggings get equal digests, however they were arrived at. */
function inFixedOrder(labels: Map<string, string[]>, tags: string[][], rejected: string[][]): SettledTagging {
  const iris = unique(tags.flat()).sort(compareText);
  const positions = new Map(iris.map((iri, tag) => [iri, tag]));
  const numbered = (concepts: string[]) =>
    concepts
      .map((iri) => positions.get(iri))
      .filter((tag) => tag !== undefined)
      .sort((a, b) => a - b);
  const tagging = {
    labels: iris.map((iri) => unique(labels.get(iri) ?? []).sort(compareText)),
    tags: tags.map(numbered),
    rejected: rejected.map(numbered),
  };
  return {
    iris,
    tagging,
    digest: createHash("sha256")
      .update(JSON.stringify([iris, tagging]))
      .digest("hex"),
  };
}
