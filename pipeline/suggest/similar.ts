import { unique } from "../collections.js";
import { type DenseRows, pickRows, rowProduct } from "../maths/dense.js";
import type { SparseVector } from "../maths/sparse.js";
import { closestInSense } from "./senses.js";
import type { Neighbour, TextIndex } from "./text/text-index.js";

export interface Subject {
  vector: SparseVector;
  tags: readonly number[];
  /** Its place in the catalogue, if it has one. */
  api?: number;
  /** Its sentence vector as one row, and the APIs', if the project names a model. */
  senses?: { own: DenseRows; apis: DenseRows };
  /** Whether to go through every API's sentence vector, and so find those that share no word with it. */
  thorough?: boolean;
}

/** So many more are fetched than asked for, since exact cosines and tags change the order. */
const SPARE_CANDIDATES = 30;
const TAG_LIFT = 0.25;
const SENSE_SHARE = 0.3;
const MOST_WORDS = 5;

function jaccard(left: readonly number[], right: readonly number[]): number {
  const shared = left.filter((tag) => right.includes(tag)).length;
  return shared && shared / (left.length + right.length - shared);
}

/** At least `count` of the closest APIs, in no order: by the cosine of their words, mixed with that of their senses. */
export function closeApis(
  index: TextIndex,
  { vector, api: self, senses, thorough }: Subject,
  count: number,
): Neighbour[] {
  const byWords = index.neighbours(vector, count, (api) => api !== self).map(({ api }) => api);
  const bySense = senses && thorough ? closestInSense(senses.own, senses.apis, count).closest : [];
  const apis = bySense.length ? unique([...byWords, ...bySense.filter((api) => api !== self)]) : byWords;
  return index.cosines(vector, apis).map((cosine, at) => {
    const inSense = senses ? Math.min(1, Math.max(0, rowProduct(senses.own, 0, senses.apis, apis[at]))) : cosine;
    return { api: apis[at], similarity: cosine + SENSE_SHARE * (inSense - cosine) };
  });
}

/** The closest APIs, which shared tags lift towards 1. */
export function similarApis(index: TextIndex, tagsByApi: number[][], subject: Subject, top: number): Neighbour[] {
  return closeApis(index, subject, top + SPARE_CANDIDATES)
    .map(({ api, similarity }) => ({
      api,
      similarity: similarity ** (1 - TAG_LIFT * jaccard(subject.tags, tagsByApi[api])),
    }))
    .sort((a, b) => b.similarity - a.similarity || a.api - b.api)
    .slice(0, top);
}

/** One of the catalogue's APIs. */
export function subjectAt(index: TextIndex, api: number, tags: readonly number[], senses?: DenseRows): Subject {
  return { api, tags, vector: index.vectorAt(api), senses: senses && { own: pickRows(senses, [api]), apis: senses } };
}

/** The stems that all the vectors have, those that weigh most first. */
export function sharedStems(index: TextIndex, vectors: SparseVector[]): string[] {
  const shared = new Map<number, { texts: number; weight: number }>();
  for (const { columns, values } of vectors) {
    columns.forEach((word, entry) => {
      const { texts, weight } = shared.get(word) ?? { texts: 0, weight: 0 };
      shared.set(word, { texts: texts + 1, weight: weight + Math.log(values[entry]) });
    });
  }
  return [...shared]
    .filter(([, { texts }]) => texts === vectors.length)
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, MOST_WORDS)
    .map(([word]) => index.stems[word]);
}
