import type { SparseRows } from "./sparse.js";

/** How many rows have each column. */
export function columnCounts({ columns }: SparseRows, columnCount: number): Int32Array {
  const counts = new Int32Array(columnCount);
  for (let entry = 0; entry < columns.length; entry++) counts[columns[entry]]++;
  return counts;
}

/** Inverse document frequency. It is nearly 0 for a term that every text has. */
export function inverseFrequency(textsWithTerm: number, textCount: number): number {
  return Math.log((textCount + 1) / (textsWithTerm + 0.5));
}

/** Rows of counts as unit vectors of (1 + log count) × rarity. */
export function tfIdfRows({ starts, columns, values: counts }: SparseRows, rarity: Float32Array): SparseRows {
  const values = new Float32Array(counts.length);
  for (let row = 0; row + 1 < starts.length; row++) {
    let squares = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      values[entry] = (1 + Math.log(counts[entry])) * rarity[columns[entry]];
      squares += values[entry] ** 2;
    }
    const length = Math.sqrt(squares) || 1;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) values[entry] /= length;
  }
  return { starts, columns, values };
}
