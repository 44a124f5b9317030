import { nthLargest } from "./selection.js";

export interface SparseVector {
  columns: Int32Array;
  values: Float32Array;
}

/** Compressed sparse rows: row r's entries are at `starts[r]` up to `starts[r + 1]`. */
export interface SparseRows extends SparseVector {
  starts: Int32Array;
}

export function rowOf({ starts, columns, values }: SparseRows, row: number): SparseVector {
  return {
    columns: columns.subarray(starts[row], starts[row + 1]),
    values: values.subarray(starts[row], starts[row + 1]),
  };
}

/** Where `wanted` is in an ascending stretch of `sorted`, or -1. */
export function positionOf(sorted: ArrayLike<number>, wanted: number, from = 0, to = sorted.length): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low < to && sorted[low] === wanted ? low : -1;
}

/** One entry of a matrix whose rows list their columns in ascending order, as `transpose` leaves them. */
export function valueAt({ starts, columns, values }: SparseRows, row: number, column: number): number {
  const position = positionOf(columns, column, starts[row], starts[row + 1]);
  return position < 0 ? 0 : values[position];
}

export function rowSums({ starts, values }: SparseRows): Float64Array {
  const sums = new Float64Array(starts.length - 1);
  for (let row = 0; row < sums.length; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) sums[row] += values[entry];
  }
  return sums;
}

/** The product of a row and a dense vector. */
export function rowTimesDense({ starts, columns, values }: SparseRows, row: number, dense: ArrayLike<number>): number {
  let sum = 0;
  for (let entry = starts[row]; entry < starts[row + 1]; entry++) sum += values[entry] * dense[columns[entry]];
  return sum;
}

export function transpose(matrix: SparseRows, columnCount: number): SparseRows {
  const starts = new Int32Array(columnCount + 1);
  for (let entry = 0; entry < matrix.columns.length; entry++) starts[matrix.columns[entry] + 1]++;
  for (let column = 0; column < columnCount; column++) starts[column + 1] += starts[column];
  const next = starts.slice();
  const columns = new Int32Array(matrix.columns.length);
  const values = new Float32Array(matrix.columns.length);
  for (let row = 0; row + 1 < matrix.starts.length; row++) {
    for (let entry = matrix.starts[row]; entry < matrix.starts[row + 1]; entry++) {
      const position = next[matrix.columns[entry]]++;
      columns[position] = row;
      values[position] = matrix.values[entry];
    }
  }
  return { starts, columns, values };
}

/** Keeps the `most` entries of each row that are farthest from zero, and any that tie with them, in their order. */
export function keepLargest(matrix: SparseRows, most: number): SparseRows {
  const { starts, columns, values } = matrix;
  const writer = new RowWriter();
  let sizes = new Float64Array(0);
  const keepRow = (from: number, to: number) => {
    let least = 0;
    if (to - from > most) {
      if (sizes.length < to - from) sizes = new Float64Array(2 * (to - from));
      for (let entry = from; entry < to; entry++) sizes[entry - from] = Math.abs(values[entry]);
      least = nthLargest(sizes, to - from, most);
    }
    for (let entry = from; entry < to; entry++) {
      if (Math.abs(values[entry]) >= least) writer.add(columns[entry], values[entry]);
    }
    writer.endRow();
  };
  for (let row = 0; row + 1 < starts.length; row++) keepRow(starts[row], starts[row + 1]);
  return writer.finish();
}

/** Adds the product of a row vector and a matrix to a dense vector. */
export function addProductTo(sums: Float64Array, vector: SparseVector, { starts, columns, values }: SparseRows): void {
  for (let entry = 0; entry < vector.columns.length; entry++) {
    const row = vector.columns[entry];
    const factor = vector.values[entry];
    for (let at = starts[row], end = starts[row + 1]; at < end; at++) sums[columns[at]] += factor * values[at];
  }
}

/** The places of the `count` largest positive values, largest first. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  for (let index = 0, floor = 0; index < values.length; index++) {
    if (values[index] <= floor) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] < values[index]; place--) best[place] = best[place - 1];
    best[place] = index;
    if (best.length === count) floor = values[best[count - 1]];
  }
  return best;
}

/** Builds a matrix row by row, outside the heap. */
export class RowWriter {
  private readonly starts = [0];
  private columns = new Int32Array(1024);
  private values = new Float32Array(1024);
  private length = 0;

  add(column: number, value: number): void {
    if (this.length === this.columns.length) {
      const { columns, values } = this;
      this.columns = new Int32Array(this.length * 2);
      this.columns.set(columns);
      this.values = new Float32Array(this.length * 2);
      this.values.set(values);
    }
    this.columns[this.length] = column;
    this.values[this.length++] = value;
  }

  endRow(): void {
    this.starts.push(this.length);
  }

  addRow({ columns, values }: SparseVector): void {
    for (let entry = 0; entry < columns.length; entry++) this.add(columns[entry], values[entry]);
    this.endRow();
  }

  finish(): SparseRows {
    return {
      starts: new Int32Array(this.starts),
      columns: this.columns.slice(0, this.length),
      values: this.values.slice(0, this.length),
    };
  }
}
