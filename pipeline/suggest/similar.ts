import type { SparseVector } from "../maths/sparse.js";
import type { Neighbour, TextIndex } from "./text/text-index.js";

export interface Subject {
  vector: SparseVector;
  tags: readonly number[];
  /** Its place in the catalogue, if it has one. */
  api?: number;
}

/** So many more are fetched than asked for, since exact cosines and tags change the order. */
const SPARE_CANDIDATES = 30;
const TAG_LIFT = 0.25;
const MOST_WORDS = 5;

function jaccard(left: readonly number[], right: readonly number[]): number {
  const shared = left.filter((tag) => right.includes(tag)).length;
  return shared && shared / (left.length + right.length - shared);
}

/** The closest APIs by the cosine of their texts, which shared tags lift towards 1. */
export function similarApis(index: TextIndex, tagsByApi: number[][], subject: Subject, top: number): Neighbour[] {
  return index
    .exactNeighbours(subject.vector, top + SPARE_CANDIDATES, subject.api)
    .map(({ api, similarity }) => ({
      api,
      similarity: similarity ** (1 - TAG_LIFT * jaccard(subject.tags, tagsByApi[api])),
    }))
    .sort((a, b) => b.similarity - a.similarity || a.api - b.api)
    .slice(0, top);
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
