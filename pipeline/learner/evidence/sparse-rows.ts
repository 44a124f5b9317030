/** Compressed sparse rows: row r's entries are at `starts[r]` up to `starts[r + 1]`. */
export interface SparseRows {
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** Whole numbers appended one at a time, in a quarter of a plain array's memory and outside the heap. */
export class IntList {
  private buffer = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.buffer.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = value;
  }

  toArray(): Int32Array {
    return this.buffer.slice(0, this.length);
  }
}

/** A stable counting sort: `order` lists the positions of `rows` row by row. A negative row is left out. */
export function sortByRow(rows: Int32Array, rowCount: number): { starts: Int32Array; order: Int32Array } {
  const starts = new Int32Array(rowCount + 1);
  for (const row of rows) if (row >= 0) starts[row + 1]++;
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
  const next = starts.slice();
  const order = new Int32Array(starts[rowCount]);
  for (let position = 0; position < rows.length; position++) {
    if (rows[position] >= 0) order[next[rows[position]]++] = position;
  }
  return { starts, order };
}

/** A dense vector that remembers which entries were touched, so that reusing it costs no more than filling it. */
export class Accumulator {
  readonly values: Float64Array;
  readonly touched: number[] = [];

  constructor(size: number) {
    this.values = new Float64Array(size);
  }

  /** `amount` must be positive. */
  add(index: number, amount: number): void {
    if (this.values[index] === 0) this.touched.push(index);
    this.values[index] += amount;
  }

  clear(): void {
    for (const index of this.touched) this.values[index] = 0;
    this.touched.length = 0;
  }
}
