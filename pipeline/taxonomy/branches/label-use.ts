import { unique } from "../../collections.js";
import { type DenseRows, normaliseRows, sparseTimesDense } from "../../maths/dense.js";
import { positionOf, RowWriter, rowOf, transpose } from "../../maths/sparse.js";
import { textVectors, type WordVectors } from "../../text/word-profiles.js";

/**
 * What a catalogue's use of their words says of some labels. A word is the mean of the APIs that have it, which tells its
 * subject far better than its own projection: the SVD keeps little of a rare word.
 */
export function labelsInUse(labels: readonly string[], words: WordVectors, apis: DenseRows) {
  const wordsOf = textVectors(labels, words);
  const apisOf = transpose(words.apis, words.rarity.length);
  // Most of a catalogue's words are in no label.
  const used = new Map(unique(wordsOf.columns).map((word, row) => [word, row]));
  const usedApis = new RowWriter();
  for (const word of used.keys()) usedApis.addRow(rowOf(apisOf, word));
  const means = normaliseRows(sparseTimesDense(usedApis.finish(), apis));
  const columns = wordsOf.columns.map((word) => used.get(word) as number);
  return {
    vectors: normaliseRows(sparseTimesDense({ ...wordsOf, columns }, means)),
    apisWithWordsOf(label: number): number[] {
      const [first, ...others] = [...rowOf(wordsOf, label).columns].map((word) => rowOf(apisOf, word).columns);
      return Array.from(first ?? []).filter((api) => others.every((other) => positionOf(other, api) >= 0));
    },
  };
}
