import { type DenseRows, normaliseRows, sparseTimesDense } from "../../maths/dense.js";
import { positionOf, rowOf, transpose } from "../../maths/sparse.js";
import { textVectors, type WordVectors } from "../../text/word-profiles.js";

/**
 * What a catalogue's use of their words says of some labels. A word is the mean of the APIs that have it, which tells its
 * subject far better than its own projection: the SVD keeps little of a rare word.
 */
export function labelsInUse(labels: readonly string[], words: WordVectors, apis: DenseRows) {
  const wordsOf = textVectors(labels, words);
  const apisOf = transpose(words.apis, words.rarity.length);
  return {
    vectors: normaliseRows(sparseTimesDense(wordsOf, normaliseRows(sparseTimesDense(apisOf, apis)))),
    apisWithWordsOf(label: number): number[] {
      const [first = [], ...others] = Array.from(rowOf(wordsOf, label).columns, (word) => rowOf(apisOf, word).columns);
      return Array.from(first).filter((api) => others.every((other) => positionOf(other, api) >= 0));
    },
  };
}
