import type { ReadOptions } from "../catalogue/read-catalogue.js";
import { obtain, unique } from "../collections.js";
import { readHierarchy } from "../graphs/edges.js";
import { readTopicLabels, readTopicNames } from "../graphs/topics.js";
import { pickRows } from "../maths/dense.js";
import { checked, PROBABILITY, wholeNumber } from "../ranges.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { Advice } from "../suggest/advisor.js";
import { requireText, rounded } from "../suggest/bounds.js";
import { type ApiText, stemsOf } from "../suggest/text/words.js";
import { labelKey } from "../text/label-key.js";
import { type Progress, readAdvisor, readProspects } from "../trained/advisor.js";
import { readSenseSpace } from "../trained/senses.js";
import {
  type ApiSummary,
  apiSummary,
  type ConceptSummary,
  readTaggedCatalogue,
  readTextIndex,
  type TaggedCatalogue,
} from "../trained/tagged-catalogue.js";
import type { DecideOptions, DecideReport } from "./decide.js";

export interface TagSuggestion extends Omit<Advice, "tag"> {
  /** Its IRI. A key phrase has none until it is accepted by its label. */
  concept?: string;
  /** Nearest first. */
  broader: ConceptSummary[];
}

export interface Suggestions {
  /** Of an API in the project. */
  iri?: string;
  id: string;
  name?: string;
  /** Best first. */
  tags: TagSuggestion[];
  /** The merged topics of the last run that those tags belong to. A score is the chance of at least one of its tags. */
  topics: { concept: string; label: string; score: number }[];
  /** Why there are no tags, when there are none. */
  reason?: string;
}

export interface SuggestOptions {
  /** The most tags for one API; 5 by default. */
  top?: number;
  minScore?: number;
  onProgress?: Progress;
}

export interface ProjectSuggestOptions extends SuggestOptions {
  /** Ids, names or IRIs, or "all". The default is every API that has no tag. */
  apis?: readonly string[] | "all";
}

const DEFAULT_TOP = 5;
const MOST_TAGS = 100;
const LEAST_TOPIC_SCORE = 0.1;

/** Returns a function that words the advice for one text. */
async function presenter(
  graphs: Graphs,
  { top = DEFAULT_TOP, minScore = 0 }: SuggestOptions,
): Promise<(text: ApiText, advise: (top: number) => Advice[]) => Pick<Suggestions, "tags" | "topics" | "reason">> {
  checked(wholeNumber(1, MOST_TAGS), top, "The number of tags");
  checked(PROBABILITY, minScore, "The least score");
  const [{ concepts }, hierarchy, index, topicOf, topicLabel] = await Promise.all([
    readTaggedCatalogue(graphs),
    readHierarchy(graphs),
    readTextIndex(graphs),
    readTopicNames(graphs),
    readTopicLabels(graphs),
  ]);
  const broaderOf = new Map<string, ConceptSummary[]>();
  const withConcepts = ({ tag, label, score, words, basis }: Advice): TagSuggestion => {
    const concept = tag === undefined ? undefined : concepts.all[tag].iri;
    const above = (iri: string) =>
      [...hierarchy.ancestors(iri)].map((one) => ({ iri: one, label: concepts.labelOf(one) }));
    const broader = concept ? obtain(broaderOf, concept, () => above(concept)) : [];
    return { label, score: rounded(score), concept, words, broader, basis };
  };
  const topicsOf = (tags: TagSuggestion[]) => {
    const chances = new Map<string, number>();
    for (const { concept = "", score } of tags) {
      const topic = topicOf.get(concept);
      if (topic) chances.set(topic, 1 - (1 - (chances.get(topic) ?? 0)) * (1 - score));
    }
    return [...chances]
      .sort((a, b) => b[1] - a[1])
      .filter(([, score], rank) => rank === 0 || score >= LEAST_TOPIC_SCORE)
      .map(([concept, score]) => ({ concept, label: topicLabel(concept), score: rounded(score) }));
  };
  const reasonFor = ({ name = "", description }: ApiText) => {
    const stems = stemsOf(`${name} ${description}`);
    if (stems.length === 0) return "It has no words to go by.";
    return stems.some((stem) => index.ids.has(stem))
      ? "Its words point to no tag that it lacks."
      : "None of its words is known to the catalogue.";
  };
  return (text, advise) => {
    const found = advise(top).map(withConcepts);
    const tags = found.filter(({ score }) => score >= minScore);
    if (tags.length) return { tags, topics: topicsOf(tags) };
    return { tags, topics: [], reason: found.length ? `No tag scores ${minScore} or more.` : reasonFor(text) };
  };
}

/** Tags for APIs that are not in the project: a row for each, in their order. A missing id is the row's number. */
export async function suggest(
  project: Readable,
  texts: string | readonly Partial<ApiText>[],
  options: SuggestOptions = {},
): Promise<Suggestions[]> {
  const graphs = await project.read();
  const inputs = (typeof texts === "string" ? [{ description: texts }] : texts).map(
    ({ id, name, description = "" }) => {
      for (const part of [id ?? "", name ?? "", description]) requireText("An id, name or description", part);
      return { id, name, description };
    },
  );
  const present = await presenter(graphs, options);
  const advisor = await readAdvisor(graphs, options.onProgress);
  const senses = await (await readSenseSpace(graphs))?.ofTexts(inputs);
  return inputs.map((text, row) => ({
    id: text.id ?? `${row + 1}`,
    name: text.name,
    ...present(text, (top) => advisor.forText(text, top, senses && pickRows(senses, [row]))),
  }));
}

/** Like `suggest`, for a file or folder in any catalogue format. Nothing is imported, and its tags are not looked at. */
export async function suggestForFile(
  project: Readable,
  input: string,
  options: SuggestOptions & ReadOptions = {},
): Promise<Suggestions[]> {
  const graphs = await project.read();
  const { readCatalogue } = await import("../catalogue/read-catalogue.js");
  return suggest(graphs, (await readCatalogue(input, { ...options, keepDuplicates: true })).records, options);
}

function chosenApis({ tagging, apiNamed }: TaggedCatalogue, apis: ProjectSuggestOptions["apis"]): number[] {
  if (apis && apis !== "all") return unique(apis.map(apiNamed));
  return [...tagging.tags.keys()].filter((api) => apis === "all" || tagging.tags[api].length === 0);
}

/** Tags that the project's own APIs lack, without those that were rejected. */
export async function suggestForApis(
  project: Readable,
  options: ProjectSuggestOptions = {},
): Promise<(Suggestions & ApiSummary)[]> {
  const graphs = await project.read();
  const [catalogue, present] = await Promise.all([readTaggedCatalogue(graphs), presenter(graphs, options)]);
  const chosen = chosenApis(catalogue, options.apis);
  if (chosen.length === 0) return [];
  const advisor = await readAdvisor(graphs, options.onProgress);
  return chosen.map((api) => ({
    ...apiSummary(catalogue.apis[api]),
    ...present(catalogue.apis[api], (top) => advisor.forApi(api, top)),
  }));
}

/** The most confident of the undecided suggestions across the catalogue, or its 20,000 least tagged APIs. */
export async function suggestionQueue(
  project: Readable,
  { limit = 20, minScore }: { limit?: number; minScore?: number } = {},
): Promise<(TagSuggestion & { api: ApiSummary })[]> {
  checked(wholeNumber(), limit, "The limit");
  const graphs = await project.read();
  const [{ apis, verdicts }, prospects] = await Promise.all([readTaggedCatalogue(graphs), readProspects(graphs)]);
  const open = new Set<string>();
  for (const { api, label } of prospects) {
    if (open.size === 2 * limit) break;
    if (!verdicts.get(api)?.some(({ concept }) => labelKey(concept.label) === labelKey(label))) open.add(apis[api].iri);
  }
  return (await suggestForApis(graphs, { apis: [...open], minScore }))
    .flatMap(({ iri, id, name, tags }) => tags.map((tag) => ({ api: { iri, id, name }, ...tag })))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}

/** Accepts every suggestion that scores `minScore` or more, as one batch of decisions that `undo` takes back whole. */
export async function acceptSuggestions(
  project: Project,
  options: ProjectSuggestOptions & DecideOptions & { minScore: number },
): Promise<DecideReport> {
  checked(PROBABILITY, options.minScore, "The least score");
  const { decideIn } = await import("./decide.js");
  // Training can take a while, and must not keep other writers waiting.
  await readAdvisor(await project.read(), options.onProgress);
  return project.change(async (draft) => {
    const rulings = (await suggestForApis(draft, options)).flatMap(({ iri: api, tags }) =>
      tags.map(({ concept, label }) => ({ type: "tag", verdict: "accept", api, concept: concept ?? label }) as const),
    );
    return decideIn(draft, rulings, options);
  });
}
