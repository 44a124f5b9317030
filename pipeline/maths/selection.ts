/** Of the first `length` values, by quickselect, which leaves the `n` largest in front. */
export function nthLargest(values: Float64Array, length: number, n: number): number {
  for (let low = 0, high = length - 1; low < high; ) {
    const pivot = values[(low + high) >>> 1];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] > pivot) left++;
      while (values[right] < pivot) right--;
      if (left > right) break;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (right < n - 1) low = left;
    if (left > n - 1) high = right;
  }
  return values[n - 1];
}

const BINS = new Int32Array(128);

/** From a histogram, a number that little more than `count` of the values at `indices` reach. There are so many. */
export function floorFor(values: Float64Array, indices: Int32Array, count: number): number {
  let most = 0;
  for (let at = 0; at < indices.length; at++) if (values[indices[at]] > most) most = values[indices[at]];
  const scale = (BINS.length - 1) / most;
  BINS.fill(0);
  for (let at = 0; at < indices.length; at++) BINS[Math.max(0, values[indices[at]] * scale) | 0]++;
  let bin = BINS.length;
  for (let above = 0; above < count; ) above += BINS[--bin];
  return bin ? bin / scale : Number.NEGATIVE_INFINITY;
}
