import { obtain } from "../collections.js";
import type { WeightedWord } from "./model.js";

/** The cosine between two topics' top words, weighted by their probabilities: Section 3.3 of the OEL-LDA paper. */
export function topicSimilarity(first: readonly WeightedWord[], second: readonly WeightedWord[]): number {
  return similarityMatrix([first], [second])[0][0];
}

/** Fig. 4: the similarity of each topic of `rows` to each topic of `columns`. */
export function similarityMatrix(
  rows: readonly (readonly WeightedWord[])[],
  columns: readonly (readonly WeightedWord[])[],
): number[][] {
  const holders = new Map<string, { column: number; weight: number }[]>();
  columns.forEach((words, column) => {
    for (const [word, weight] of unitVector(words)) obtain(holders, word, () => []).push({ column, weight });
  });
  return rows.map((words) => {
    const cosines = new Array<number>(columns.length).fill(0);
    for (const [word, weight] of unitVector(words)) {
      for (const holder of holders.get(word) ?? []) cosines[holder.column] += weight * holder.weight;
    }
    return cosines;
  });
}

function unitVector(words: readonly WeightedWord[]): [word: string, weight: number][] {
  const length = Math.hypot(...words.map(({ probability }) => probability));
  return words.map(({ word, probability }) => [word, probability / length]);
}
