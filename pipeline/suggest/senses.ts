import { type DenseRows, rowProducts } from "../maths/dense.js";
import { largest } from "../maths/sparse.js";

/** A sentence model's vectors, less the mean of the APIs', and of unit length. */
export interface Senses {
  apis: DenseRows;
  concepts: DenseRows;
}

/** Below this cosine, texts that share no word are seldom about the same thing. */
const LEAST_KINSHIP = 0.25;

/** The cosine of `sense`, a matrix of one row, to each of the rows, and the `count` closest that reach `least`. */
export function closestInSense(
  sense: DenseRows,
  rows: DenseRows,
  count: number,
  least = LEAST_KINSHIP,
): { cosines: Float32Array; closest: number[] } {
  const cosines = rowProducts(sense, rows).values;
  return { cosines, closest: largest(cosines, count).filter((row) => cosines[row] >= least) };
}
