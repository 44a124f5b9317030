import { seededRandom } from "../collections.js";
import {
  addDenseRow,
  type DenseRows,
  denseRow,
  denseRows,
  normaliseRows,
  rowProduct,
  sparseTimesDense,
  transposeDense,
} from "./dense.js";
import { largest, RowWriter, type SparseRows, transpose } from "./sparse.js";

const ROUNDS = 3;
const STEPS_PER_ROUND = 3;

/**
 * Spectral embedding through landmarks (Chen and Cai): the leading singular vectors of the graph that ties each unit row
 * to its nearest landmarks, found by orthogonal iteration. Rows that chains of ties join come close.
 * `cosines` has a column for each landmark.
 */
export function spectralRows(cosines: DenseRows, ties: number, dimensions: number): DenseRows {
  const graph = landmarkGraph(cosines, ties);
  const turned = transpose(graph, cosines.width);
  const random = seededRandom(dimensions);
  let vectors = denseRows(cosines.width, dimensions);
  for (let at = 0; at < vectors.values.length; at++) vectors.values[at] = random() - 0.5;
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_PER_ROUND; step++) {
      vectors = sparseTimesDense(turned, sparseTimesDense(graph, vectors));
    }
    vectors = orthonormalColumns(vectors);
  }
  return normaliseRows(sparseTimesDense(graph, vectors));
}

/** A row's ties sum to 1, and are then divided by the root of their landmark's degree. */
function landmarkGraph(cosines: DenseRows, ties: number): SparseRows {
  const writer = new RowWriter();
  const degrees = new Float64Array(cosines.width);
  for (let row = 0; row < cosines.height; row++) {
    const own = denseRow(cosines, row);
    const nearest = largest(own, ties);
    const total = nearest.reduce((sum, landmark) => sum + own[landmark], 0);
    for (const landmark of nearest) {
      writer.add(landmark, own[landmark] / total);
      degrees[landmark] += own[landmark] / total;
    }
    writer.endRow();
  }
  const graph = writer.finish();
  return { ...graph, values: graph.values.map((value, entry) => value / Math.sqrt(degrees[graph.columns[entry]])) };
}

/** Gram-Schmidt. A column that the earlier ones span becomes zeros. */
function orthonormalColumns(matrix: DenseRows): DenseRows {
  const columns = normaliseRows(transposeDense(matrix));
  for (let column = 0; column < columns.height; column++) {
    for (let other = 0; other < column; other++) {
      addDenseRow(columns, column, columns, other, -rowProduct(columns, column, columns, other));
    }
    const length = Math.sqrt(rowProduct(columns, column, columns, column));
    addDenseRow(columns, column, columns, column, (length > 1e-5 ? 1 / length : 0) - 1);
  }
  return transposeDense(columns);
}
