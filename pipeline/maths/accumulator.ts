import { floorFor, nthLargest } from "./selection.js";
import type { RowWriter, SparseRows, SparseVector } from "./sparse.js";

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
