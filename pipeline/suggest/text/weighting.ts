import type { Accumulator, SparseVector } from "../../sparse.js";

/** Inverse document frequency. */
export function rarityOf(textsWithTerm: number, textCount: number): number {
  return 1 + Math.log(textCount / textsWithTerm);
}

/** TF-IDF of unit length. Leaves `counts` empty. */
export function takeWeighted(counts: Accumulator, rarity: Float32Array): SparseVector {
  const columns = counts.touched.slice();
  const values = new Float32Array(columns.length);
  let squares = 0;
  for (let entry = 0; entry < columns.length; entry++) {
    values[entry] = (1 + Math.log(counts.values[columns[entry]])) * rarity[columns[entry]];
    squares += values[entry] * values[entry];
  }
  const length = Math.sqrt(squares);
  for (let entry = 0; entry < values.length; entry++) values[entry] /= length;
  counts.clear();
  return { columns, values };
}
