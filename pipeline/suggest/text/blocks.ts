// A typed array with memory of its own takes longer to make than a text takes to weigh, so short ones share a block.
const BLOCK_BYTES = 65_536;
let block = new ArrayBuffer(0);
let used = 0;

/** Returns where in `block` there is room for so many numbers of four bytes. */
function reserve(length: number): number {
  if (used + 4 * length > block.byteLength) {
    block = new ArrayBuffer(Math.max(BLOCK_BYTES, 4 * length));
    used = 0;
  }
  used += 4 * length;
  return used - 4 * length;
}

export function newColumns(length: number): Int32Array {
  const start = reserve(length);
  return new Int32Array(block, start, length);
}

export function newValues(length: number): Float32Array {
  const start = reserve(length);
  return new Float32Array(block, start, length);
}
