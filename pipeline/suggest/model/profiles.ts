import { Accumulator, keepLargest, RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";

const PROFILE_WORDS = 300;
/** A common word is in nearly every centroid. Cutting its row keeps a text's cost from growing with the number of tags. */
const TAGS_PER_WORD = 64;
const MOST_COMPANIONS = 30;
const WEAKEST_CUE = 0.1;

/** Word by tag: each tag's centroid, of unit length and cut to its heaviest words. */
export function tagProfiles(vectors: SparseRows, wordCount: number, apisOfTags: number[][]): SparseRows {
  const sum = new Accumulator(wordCount);
  const writer = new RowWriter();
  for (const apis of apisOfTags) {
    for (const api of apis) sum.addRow(vectors, api, 1);
    const length = Math.sqrt(sum.touched.reduce((squares, word) => squares + sum.values[word] ** 2, 0));
    for (const word of sum.top(PROFILE_WORDS)) writer.add(word, sum.values[word] / length);
    writer.endRow();
    sum.clear();
  }
  return keepLargest(transpose(writer.finish(), wordCount), TAGS_PER_WORD);
}

/** Feature by tag: the share of a feature's weight that falls on APIs with the tag, where that is large. */
export function tagCues(features: SparseRows, featureMass: Float64Array, apisOfTags: number[][]): SparseRows {
  const sum = new Accumulator(featureMass.length);
  const writer = new RowWriter();
  for (const apis of apisOfTags) {
    for (const api of apis) sum.addRow(features, api, 1);
    for (const feature of sum.touched) {
      const share = sum.values[feature] / (featureMass[feature] + 0.5);
      if (share >= WEAKEST_CUE) writer.add(feature, share);
    }
    writer.endRow();
    sum.clear();
  }
  return transpose(writer.finish(), featureMass.length);
}

/** Tag by tag: how often an API with the first has the second. */
export function tagCompanions(tagsByApi: number[][], apisOfTags: number[][]): SparseRows {
  const together = new Accumulator(apisOfTags.length);
  const writer = new RowWriter();
  apisOfTags.forEach((apis, tag) => {
    for (const api of apis) for (const other of tagsByApi[api]) if (other !== tag) together.add(other, 1);
    for (const other of together.top(MOST_COMPANIONS)) writer.add(other, together.values[other] / (apis.length + 2));
    writer.endRow();
    together.clear();
  });
  return writer.finish();
}
