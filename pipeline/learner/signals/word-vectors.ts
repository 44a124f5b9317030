import { obtain } from "../../collections.js";
import { Accumulator, keepLargest, RowWriter, rowOf, transpose } from "../../maths/sparse.js";

/** A sparse vector, by stem or by concept. */
export type Vector<Key = string> = Map<Key, number>;

/** A stem leads only to the concepts that it marks most, which keeps the search linear in their number. */
const CONCEPTS_PER_STEM = 50;

/** The weighted sum of the vectors, scaled to length 1. */
export function blend<Key>(parts: [vector: Vector<Key>, weight: number][]): Vector<Key> {
  const sum: Vector<Key> = new Map();
  for (const [vector, weight] of parts) {
    vector.forEach((value, key) => {
      sum.set(key, (sum.get(key) ?? 0) + weight * value);
    });
  }
  let squares = 0;
  for (const value of sum.values()) squares += value ** 2;
  const length = Math.sqrt(squares);
  sum.forEach((value, key) => {
    sum.set(key, value / length);
  });
  return sum;
}

export function product<Key>(one: Vector<Key>, other: Vector<Key>): number {
  let sum = 0;
  one.forEach((value, key) => {
    sum += value * (other.get(key) ?? 0);
  });
  return sum;
}

/** For each unit vector, the others that are most like it, nearest first, with their cosines. */
export function nearestNeighbours(vectors: Vector[], count: number): Vector<number>[] {
  const numbers = new Map<string, number>();
  const writer = new RowWriter();
  for (const vector of vectors) {
    vector.forEach((value, stem) => {
      const number = obtain(numbers, stem, () => numbers.size);
      writer.add(number, value);
    });
    writer.endRow();
  }
  const rows = writer.finish();
  const byStem = keepLargest(transpose(rows, numbers.size), CONCEPTS_PER_STEM);
  const cosines = new Accumulator(vectors.length);
  return vectors.map((_, own) => {
    cosines.clear();
    const { columns, values } = rowOf(rows, own);
    // Ties can leave a stem with more concepts than were asked for.
    for (let at = 0; at < columns.length; at++) cosines.addRow(byStem, columns[at], values[at], 2 * CONCEPTS_PER_STEM);
    return new Map(cosines.top(count, (other) => other !== own).map((other) => [other, cosines.values[other]]));
  });
}
