import type { SparseRows } from "./sparse.js";

/** A matrix in row order: row r is at `r * width` up to `(r + 1) * width`. */
export interface DenseRows {
  width: number;
  height: number;
  values: Float32Array;
}

export function denseRows(height: number, width: number): DenseRows {
  return { width, height, values: new Float32Array(height * width) };
}

export function denseRow({ width, values }: DenseRows, row: number): Float32Array {
  return values.subarray(row * width, (row + 1) * width);
}

export function pickRows(rows: DenseRows, picked: readonly number[]): DenseRows {
  const copy = denseRows(picked.length, rows.width);
  for (const [row, source] of picked.entries()) copy.values.set(denseRow(rows, source), row * rows.width);
  return copy;
}

/** Each row of `left` followed by that of `right`. */
export function besideEachOther(left: DenseRows, right: DenseRows): DenseRows {
  const both = denseRows(left.height, left.width + right.width);
  for (let row = 0; row < both.height; row++) {
    denseRow(both, row).set(denseRow(left, row));
    denseRow(both, row).set(denseRow(right, row), left.width);
  }
  return both;
}

/** The product of a row of each matrix: their cosine, when rows have unit length. */
export function rowProduct(one: DenseRows, row: number, other: DenseRows, otherRow: number): number {
  const { width, values } = one;
  const otherValues = other.values;
  const end = (row + 1) * width;
  let at = row * width;
  let otherAt = otherRow * width;
  // Two sums halve the wait for each addition, which is what this loop spends its time on.
  let even = 0;
  let odd = 0;
  for (; at + 1 < end; at += 2, otherAt += 2) {
    even += values[at] * otherValues[otherAt];
    odd += values[at + 1] * otherValues[otherAt + 1];
  }
  return at < end ? even + odd + values[at] * otherValues[otherAt] : even + odd;
}

/** Adds `factor` times a row of `source` to a row of `target`. */
export function addDenseRow(target: DenseRows, row: number, source: DenseRows, sourceRow: number, factor = 1): void {
  const { width, values } = target;
  const added = source.values;
  for (let at = row * width, from = sourceRow * width, end = at + width; at < end; at++, from++) {
    values[at] += factor * added[from];
  }
}

/** Scales each row to length 1, in place. A row of zeros stays. */
export function normaliseRows(rows: DenseRows): DenseRows {
  const { width, height, values } = rows;
  for (let row = 0; row < height; row++) {
    const length = Math.sqrt(rowProduct(rows, row, rows, row));
    if (length > 0) for (let at = row * width; at < (row + 1) * width; at++) values[at] /= length;
  }
  return rows;
}

/** The mean of the rows that are not all zeros, as a matrix of one row. */
export function meanRow(rows: DenseRows): DenseRows {
  const mean = denseRows(1, rows.width);
  const filled = filledRows(rows);
  for (const row of filled) addDenseRow(mean, 0, rows, row, 1 / filled.length);
  return mean;
}

/** Takes `centre` from each row and scales it to length 1, in place. A row of zeros says nothing, and stays. */
export function centreRows(rows: DenseRows, centre: DenseRows = meanRow(rows)): DenseRows {
  for (const row of filledRows(rows)) addDenseRow(rows, row, centre, 0, -1);
  return normaliseRows(rows);
}

function filledRows(rows: DenseRows): number[] {
  return Array.from({ length: rows.height }, (_, row) => row).filter((row) => rowProduct(rows, row, rows, row) > 0);
}

/** The product of a sparse matrix and a dense one. */
export function sparseTimesDense({ starts, columns, values }: SparseRows, dense: DenseRows): DenseRows {
  const product = denseRows(starts.length - 1, dense.width);
  const { width, values: factors } = dense;
  const sums = product.values;
  for (let row = 0; row < product.height; row++) {
    const [first, end] = [row * width, starts[row + 1]];
    let entry = starts[row];
    // Four entries a pass read and write the sums a quarter as often.
    for (; entry + 3 < end; entry += 4) {
      const a = columns[entry] * width;
      const b = columns[entry + 1] * width;
      const c = columns[entry + 2] * width;
      const d = columns[entry + 3] * width;
      const ofA = values[entry];
      const ofB = values[entry + 1];
      const ofC = values[entry + 2];
      const ofD = values[entry + 3];
      for (let at = 0; at < width; at++) {
        sums[first + at] +=
          ofA * factors[a + at] + ofB * factors[b + at] + ofC * factors[c + at] + ofD * factors[d + at];
      }
    }
    for (; entry < end; entry++) addDenseRow(product, row, dense, columns[entry], values[entry]);
  }
  return product;
}

export function transposeDense({ width, height, values }: DenseRows): DenseRows {
  const turned = denseRows(width, height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) turned.values[column * height + row] = values[row * width + column];
  }
  return turned;
}

/** The product of every row of `one` with every row of `other`: one × otherᵀ. Half of a symmetric one is copied. */
export function rowProducts(one: DenseRows, other: DenseRows, isSymmetric: boolean = one === other): DenseRows {
  const products = denseRows(one.height, other.height);
  const { width, values: left } = one;
  const { height: count, values: right } = other;
  const sums = products.values;
  // Two rows against four read each number less often. An odd last row is paired with itself.
  for (let row = 0; row < one.height; row += 2) {
    const second = Math.min(row + 1, one.height - 1);
    const gap = (second - row) * width;
    let otherRow = isSymmetric ? row - (row % 4) : 0;
    for (; otherRow + 3 < count; otherRow += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      let e = 0;
      let f = 0;
      let g = 0;
      let h = 0;
      for (let at = row * width, end = at + width, from = otherRow * width; at < end; at++, from++) {
        const upper = left[at];
        const lower = left[at + gap];
        let value = right[from];
        a += upper * value;
        e += lower * value;
        value = right[from + width];
        b += upper * value;
        f += lower * value;
        value = right[from + 2 * width];
        c += upper * value;
        g += lower * value;
        value = right[from + 3 * width];
        d += upper * value;
        h += lower * value;
      }
      const place = row * count + otherRow;
      const below = second * count + otherRow;
      sums[place] = a;
      sums[place + 1] = b;
      sums[place + 2] = c;
      sums[place + 3] = d;
      sums[below] = e;
      sums[below + 1] = f;
      sums[below + 2] = g;
      sums[below + 3] = h;
    }
    for (; otherRow < count; otherRow++) {
      sums[row * count + otherRow] = rowProduct(one, row, other, otherRow);
      sums[second * count + otherRow] = rowProduct(one, second, other, otherRow);
    }
  }
  return isSymmetric ? mirrored(products) : products;
}

function mirrored(square: DenseRows): DenseRows {
  const { width, values } = square;
  for (let row = 1; row < width; row++) {
    for (let column = 0; column < row; column++) values[row * width + column] = values[column * width + row];
  }
  return square;
}
