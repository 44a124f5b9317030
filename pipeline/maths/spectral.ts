import { seededRandom } from "../collections.js";
import {
  addDenseRow,
  type DenseRows,
  denseRow,
  denseRows,
  normaliseRows,
  rowProduct,
  rowProducts,
  sparseTimesDense,
  transposeDense,
} from "./dense.js";
import { RowWriter, type SparseRows, transpose } from "./sparse.js";

const ROUNDS = 3;
const STEPS_PER_ROUND = 6;

/**
 * The embedding of Ng, Jordan and Weiss: the leading eigenvectors of the normalised graph that joins each unit row to its
 * nearest, found by orthogonal iteration. Rows that chains of neighbours join come close, however far their cluster spreads.
 */
export function spectralRows(rows: DenseRows, neighbours: number, dimensions: number): DenseRows {
  const graph = neighbourGraph(rows, neighbours);
  const random = seededRandom(dimensions);
  let vectors = denseRows(rows.height, dimensions);
  for (let at = 0; at < vectors.values.length; at++) vectors.values[at] = random() - 0.5;
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_PER_ROUND; step++) vectors = sparseTimesDense(graph, vectors);
    vectors = orthonormalColumns(vectors);
  }
  return normaliseRows(vectors);
}

/** Each row is its own neighbour too, which keeps the iteration from swinging between two halves of the graph. */
function neighbourGraph(rows: DenseRows, neighbours: number): SparseRows {
  const { height } = rows;
  const nearest = new RowWriter();
  const closest = new Float32Array(Math.min(height, neighbours + 1));
  for (let row = 0; row < height; row++) {
    const cosines = rowProducts({ ...rows, height: 1, values: denseRow(rows, row) }, rows).values;
    const last = closest.fill(0).length - 1;
    for (let other = 0; other < height; other++) {
      if (cosines[other] <= closest[last]) continue;
      let place = last;
      for (; place > 0 && closest[place - 1] < cosines[other]; place--) closest[place] = closest[place - 1];
      closest[place] = cosines[other];
    }
    for (let other = 0, left = closest.length; other < height && left > 0; other++) {
      if (cosines[other] < closest[last] || cosines[other] <= 0) continue;
      nearest.add(other, cosines[other]);
      left--;
    }
    nearest.endRow();
  }
  const outward = nearest.finish();
  const both = new RowWriter();
  const degrees = new Float64Array(height);
  const halves = [outward, transpose(outward, height)];
  for (let row = 0; row < height; row++) {
    for (const { starts, columns, values } of halves) {
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
        both.add(columns[entry], values[entry]);
        degrees[row] += values[entry];
      }
    }
    both.endRow();
  }
  const graph = both.finish();
  for (let row = 0; row < height; row++) {
    for (let entry = graph.starts[row]; entry < graph.starts[row + 1]; entry++) {
      graph.values[entry] /= Math.sqrt(degrees[row] * degrees[graph.columns[entry]]);
    }
  }
  return graph;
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
