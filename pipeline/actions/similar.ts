import { TagloomError } from "../errors.js";
import { checked, PROBABILITY, wholeNumber } from "../ranges.js";
import type { Readable } from "../store/graphs.js";
import { requireText, rounded } from "../suggest/bounds.js";
import { duplicateGroups, meanSimilarity } from "../suggest/duplicates.js";
import { type Subject, sharedStems, similarApis, subjectAt } from "../suggest/similar.js";
import { apiWords, typedForm } from "../suggest/text/words.js";
import { readSenseSpace } from "../trained/senses.js";
import {
  type ApiSummary,
  apiSummary,
  type ConceptSummary,
  conceptSummary,
  readTaggedCatalogue,
  readTextIndex,
} from "../trained/tagged-catalogue.js";

/** What APIs have in common. */
export interface Likeness {
  /** From 0 to 1. */
  score: number;
  words: string[];
  concepts: ConceptSummary[];
}

export interface SimilarApis {
  /** The API that was asked about, unless it was a text. */
  api?: ApiSummary;
  results: (ApiSummary & Likeness & { description: string })[];
  /** Why there are no results, when there are none. */
  reason?: string;
}

export interface Duplicates extends Likeness {
  /** The first is the group's centre, and each score is the similarity to it. */
  apis: (ApiSummary & { score: number })[];
}

/** An API by its id, name or IRI, or a description. A plain string is an API if one has that name, and otherwise a text. */
export type SimilarTo = string | { api: string } | { text: string };

const MOST_SIMILAR = 1000;
const DEFAULT_DUPLICATE_SCORE = 0.5;

/** The APIs closest to an API or a text, and what they share with it. */
export async function similar(
  project: Readable,
  to: SimilarTo,
  { top = 10 }: { top?: number } = {},
): Promise<SimilarApis> {
  checked(wholeNumber(1, MOST_SIMILAR), top, "The number of APIs");
  const graphs = await project.read();
  const [catalogue, index] = await Promise.all([readTaggedCatalogue(graphs), readTextIndex(graphs)]);
  const { apis, tagging } = catalogue;
  const given = typeof to === "string" ? to : "api" in to ? to.api : to.text;
  requireText("An API's name or a description", given);
  if (!given.trim()) throw new TagloomError("usage", "Name an API, or give a description.");
  const api = typeof to === "string" ? catalogue.positionOf(to) : "api" in to ? catalogue.apiNamed(to.api) : undefined;

  const words = apiWords(api === undefined ? { description: given } : apis[api]);
  const space = await readSenseSpace(graphs);
  const subject: Subject =
    api === undefined
      ? {
          vector: index.vectorOf(words),
          tags: [],
          senses: space && { own: await space.ofTexts([{ description: given }]), apis: space.apis },
        }
      : subjectAt(index, api, tagging.tags[api], space?.apis);
  subject.thorough = words.description.content.length > 0;
  const results = similarApis(index, tagging.tags, subject, top).map(({ api: other, similarity }) => ({
    ...apiSummary(apis[other]),
    score: rounded(similarity),
    words: sharedStems(index, [subject.vector, index.vectorAt(other)]).map((stem) => typedForm(words, stem)),
    concepts: subject.tags
      .filter((tag) => tagging.tags[other].includes(tag))
      .map((tag) => conceptSummary(catalogue, tag)),
    description: apis[other].description,
  }));
  const reason = results.length ? undefined : "No API shares a word with it.";
  return { api: api === undefined ? undefined : apiSummary(apis[api]), results, reason };
}

/** Groups of APIs that do the same thing, the most alike first. */
export async function duplicates(
  project: Readable,
  { minScore = DEFAULT_DUPLICATE_SCORE }: { minScore?: number } = {},
): Promise<Duplicates[]> {
  checked(PROBABILITY, minScore, "The least score");
  const graphs = await project.read();
  const [catalogue, index] = await Promise.all([readTaggedCatalogue(graphs), readTextIndex(graphs)]);
  const inputs = { reads: ["catalogue"], settings: ["embeddings" as const], key: `${minScore}`, persist: true };
  const groups = await graphs.remember("duplicates", inputs, async (sources) =>
    duplicateGroups(index, minScore, (await readSenseSpace(sources))?.apis),
  );
  return groups.map((group) => {
    const members = [{ api: group.centre, similarity: 1 }, ...group.members];
    const words = apiWords(catalogue.apis[group.centre]);
    const tags = members.map(({ api }) => catalogue.tagging.tags[api]);
    return {
      score: rounded(meanSimilarity(group)),
      apis: members.map(({ api, similarity }) => ({ ...apiSummary(catalogue.apis[api]), score: rounded(similarity) })),
      words: sharedStems(
        index,
        members.map(({ api }) => index.vectorAt(api)),
      ).map((stem) => typedForm(words, stem)),
      concepts: tags[0]
        .filter((tag) => tags.every((other) => other.includes(tag)))
        .map((tag) => conceptSummary(catalogue, tag)),
    };
  });
}
