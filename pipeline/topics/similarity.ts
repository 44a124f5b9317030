import { obtain } from "../collections.js";
import type { WeightedWord } from "./model.js";

/**
 * Section 3.3 and Fig. 4 of the OEL-LDA paper: the cosine between each topic of `rows` and each of `columns`, over their
 * top words, weighted by probability.
 */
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
