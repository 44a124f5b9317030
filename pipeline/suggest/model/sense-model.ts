import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { evenSample } from "../../collections.js";
import {
  addDenseRow,
  type DenseRows,
  denseRows,
  pickRows,
  rowProduct,
  rowProducts,
  transposeDense,
} from "../../maths/dense.js";
import type { Senses } from "../senses.js";
import { apisByTag, type Tagging } from "./tagging.js";

/** What is learnt of each tag from a sentence model's vectors. */
export interface SenseModel {
  /** (XᵀX + λI)⁻¹, which gives an API's pull on its own fit. */
  precision: DenseRows;
  /** By tag: the weights of a ridge regression, the sum of its APIs' vectors, and its label's vector. */
  weights: DenseRows;
  sums: DenseRows;
  labels: DenseRows;
}

const RIDGE = 1;
const MOST_SAMPLED = 4000;

/** `senses.concepts` has a row for each of the tags. */
export function fitSenseModel({ apis, concepts }: Senses, { tags, labels }: Tagging): SenseModel {
  const { width } = apis;
  const tagged = [...tags.keys()].filter((api) => tags[api].length > 0);
  const sample = transposeDense(pickRows(apis, evenSample(tagged, MOST_SAMPLED)));
  const spread = Matrix.from1DArray(width, width, rowProducts(sample, sample).values)
    .mul(tagged.length / sample.width)
    .add(Matrix.eye(width, width, RIDGE));
  const precision = denseRows(width, width);
  precision.values.set(new CholeskyDecomposition(spread).solve(Matrix.eye(width)).to1DArray());
  const sums = denseRows(labels.length, width);
  apisByTag(tags, labels.length).forEach((ofTag, tag) => {
    for (const api of ofTag) addDenseRow(sums, tag, apis, api);
  });
  return { precision, weights: rowProducts(sums, precision), sums, labels: concepts };
}

export interface SenseReading {
  /** By tag, the regression's answer: about 1 for a tag that the API has. */
  fits: Float32Array;
  /** The cosines to the mean of the tag's APIs, and to its label. */
  toMean(tag: number): number;
  toLabel(tag: number): number;
}

/** `own` are the tags that the text was trained with. Leaving it out of a ridge regression has a closed form. */
export function readSense(model: SenseModel, sense: DenseRows, own: readonly number[]): SenseReading {
  const { precision, weights, sums, labels } = model;
  const fits = rowProducts(sense, weights).values;
  if (own.length) {
    const pull = Math.min(0.9, rowProduct(rowProducts(sense, precision), 0, sense, 0));
    for (const tag of own) fits[tag] -= pull;
    for (let tag = 0; tag < fits.length; tag++) fits[tag] /= 1 - pull;
  }
  const ownSquare = rowProduct(sense, 0, sense, 0);
  return {
    fits,
    toMean(tag) {
      if (tag >= sums.height) return 0;
      const [product, self] = [rowProduct(sense, 0, sums, tag), own.includes(tag) ? ownSquare : 0];
      const square = rowProduct(sums, tag, sums, tag) - (self && 2 * product - self);
      return square > 1e-3 ? (product - self) / Math.sqrt(square) : 0;
    },
    toLabel: (tag) => (tag < labels.height ? rowProduct(sense, 0, labels, tag) : 0),
  };
}
