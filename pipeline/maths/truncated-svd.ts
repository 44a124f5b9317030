import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { seededRandom } from "../collections.js";
import { type DenseRows, denseRows, rowProducts, sparseTimesDense, transposeDense } from "./dense.js";
import { type SparseRows, transpose } from "./sparse.js";

/** The leading right singular vectors of a matrix, kept as the two factors of `range` × `rotation`ᵀ. */
export interface SingularBasis {
  range: DenseRows;
  rotation: DenseRows;
  singularValues: number[];
}

const SPARE_DIMENSIONS = 12;
const POWER_ITERATIONS = 1;
/** An eigenvalue below this share of the largest is the rounding of single precision. */
const NOISE = 1e-7;

/**
 * The randomised SVD of Halko, Martinsson and Tropp, seeded. Singular values under a fifteenth of the largest are
 * lost in rounding, so there may be fewer than `rank`. Only matrices of the size of the rank are decomposed.
 * `project` gives UΣ, the coordinates of the matrix's own rows.
 */
export function truncatedSvd(
  matrix: SparseRows,
  columnCount: number,
  rank: number,
): { basis: SingularBasis; project(): DenseRows } {
  const turned = transpose(matrix, columnCount);
  const height = matrix.starts.length - 1;
  const random = seededRandom(rank);
  let sketch = denseRows(height, Math.min(rank + SPARE_DIMENSIONS, 2 * height, 2 * columnCount));
  for (let at = 0; at < sketch.values.length; at++) sketch.values[at] = random() - 0.5;
  for (let round = 0; round < POWER_ITERATIONS; round++) {
    sketch = sparseTimesDense(matrix, sparseTimesDense(turned, sketch));
  }
  const range = sparseTimesDense(turned, sketch);
  const inRange = sparseTimesDense(matrix, range);
  const image = transposeDense(inRange);
  const rotatedBy = (rotation: DenseRows, singularValues: number[]) => ({
    basis: { range, rotation, singularValues },
    project: () => rowProducts(inRange, rotation),
  });

  // rangeᵀ range is sketchᵀ image, which spares a pass over the long side of the matrix.
  const overlap = eigenpairs(toMatrix(rowProducts(transposeDense(sketch), image, true)), sketch.width);
  if (overlap.values.length === 0) return rotatedBy(denseRows(0, range.width), []);
  const whitening = overlap.vectors.divColumnVector(overlap.values.map(Math.sqrt));
  const spread = eigenpairs(whitening.mmul(toMatrix(rowProducts(image, image))).mmul(whitening.transpose()), rank);
  const rotation = denseRows(spread.values.length, range.width);
  rotation.values.set(spread.vectors.mmul(whitening).to1DArray());
  return rotatedBy(rotation, spread.values.map(Math.sqrt));
}

/** The coordinates of any rows in the basis. */
export function projectRows(rows: SparseRows, { range, rotation }: SingularBasis): DenseRows {
  return rowProducts(sparseTimesDense(rows, range), rotation);
}

const toMatrix = ({ height, width, values }: DenseRows): Matrix => Matrix.from1DArray(height, width, values);

/** The largest eigenvalues of a matrix that is symmetric but for rounding, with their vectors as rows. */
function eigenpairs(matrix: Matrix, most: number): { values: number[]; vectors: Matrix } {
  if (matrix.isEmpty()) return { values: [], vectors: matrix };
  const symmetric = Matrix.add(matrix, matrix.transpose()).div(2);
  const { realEigenvalues: values, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  });
  const order = [...values.keys()].sort((a, b) => values[b] - values[a]);
  const kept = order.filter((index) => values[index] > NOISE * values[order[0]]).slice(0, most);
  const vectors = new Matrix(kept.map((index) => eigenvectorMatrix.getColumn(index)));
  return { values: kept.map((index) => values[index]), vectors };
}
