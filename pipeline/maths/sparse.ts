import { floorFor, nthLargest } from "./selection.js";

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

/** Keeping fewer than this in order, one insertion at a time, is faster than a sort. */
const SORTED_FROM = 150;

/** From so many places, most of the time of `top` would go to entries that are pushed out again. */
const FLOORED_FROM = 16;

/** A dense vector that remembers which entries were touched, so that reusing it costs no more than filling it. */
export class Accumulator {
  readonly values: Float64Array;
  private readonly order: Int32Array;
  private readonly seen: Uint8Array;
  private count = 0;

  constructor(size: number) {
    this.values = new Float64Array(size);
    this.order = new Int32Array(size + 1);
    this.seen = new Uint8Array(size);
  }

  /** The indices added to since the last `clear`, in the order of their first addition. */
  get touched(): Int32Array {
    return this.order.subarray(0, this.count);
  }

  add(index: number, amount: number): void {
    if (this.seen[index] === 0) {
      this.seen[index] = 1;
      this.order[this.count++] = index;
    }
    this.values[index] += amount;
  }

  /** Adds `factor` times a row, or times its first `most` entries. */
  addRow({ starts, columns, values }: SparseRows, row: number, factor: number, most = columns.length): void {
    const end = Math.min(starts[row + 1], starts[row] + most);
    // This is `add` over local variables, since suggestion spends most of its time here.
    const { seen, order, values: sums } = this;
    let count = this.count;
    for (let entry = starts[row]; entry < end; entry++) {
      const index = columns[entry];
      // Writing the place every time, and keeping it only for a new index, spares a branch that cannot be predicted.
      order[count] = index;
      count += 1 - seen[index];
      seen[index] = 1;
      sums[index] += factor * values[entry];
    }
    this.count = count;
  }

  /** Adds the product of a row vector and a matrix. */
  addProduct({ columns, values }: SparseVector, matrix: SparseRows): void {
    for (let entry = 0; entry < columns.length; entry++) this.addRow(matrix, columns[entry], values[entry]);
  }

  /** The touched indices with the highest values, highest first. Of equal values, the first touched wins. */
  top(count: number, accepts?: (index: number) => boolean): number[] {
    if (Math.min(count, this.count) >= SORTED_FROM)
      return this.topAsTouched(count, accepts).sort((a, b) => this.values[b] - this.values[a]);
    if (count >= FLOORED_FROM && this.count > 4 * count) {
      const best = this.topAbove(floorFor(this.values, this.touched, count + (count >> 2)), count, accepts);
      if (best.length === count) return best;
    }
    return this.topAbove(count > 0 ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY, count, accepts);
  }

  private topAbove(least: number, count: number, accepts?: (index: number) => boolean): number[] {
    const { values, order } = this;
    const best: number[] = [];
    let floor = least;
    for (let position = 0; position < this.count; position++) {
      const index = order[position];
      if (values[index] <= floor || (accepts && !accepts(index))) continue;
      let place = Math.min(best.length, count - 1);
      for (; place > 0 && values[best[place - 1]] < values[index]; place--) best[place] = best[place - 1];
      best[place] = index;
      if (best.length === count) floor = values[best[count - 1]];
    }
    return best;
  }

  /** The same indices as `top` gives, in the order of their first addition. */
  topAsTouched(count: number, accepts?: (index: number) => boolean): number[] {
    const { values, order } = this;
    const found: number[] = [];
    for (let at = 0; at < this.count; at++) if (!accepts || accepts(order[at])) found.push(order[at]);
    if (found.length <= count) return found;
    const sizes = new Float64Array(found.length);
    for (let at = 0; at < found.length; at++) sizes[at] = values[found[at]];
    const floor = nthLargest(sizes, sizes.length, count);
    let ties = 0;
    for (let at = 0; at < count; at++) if (sizes[at] === floor) ties++;
    return found.filter((index) => values[index] > floor || (values[index] === floor && ties-- > 0));
  }

  /** Writes the sums as one row, and clears them. */
  moveTo(writer: RowWriter): void {
    for (let position = 0; position < this.count; position++)
      writer.add(this.order[position], this.values[this.order[position]]);
    writer.endRow();
    this.clear();
  }

  clear(): void {
    for (let position = 0; position < this.count; position++) {
      this.values[this.order[position]] = 0;
      this.seen[this.order[position]] = 0;
    }
    this.count = 0;
  }
}
