import { closeSync, fstatSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { groupBy } from "../../../collections.js";
import { codeOf, messageOf, TagloomError } from "../../../errors.js";

// A block file maps keys to lines of text, on disk. It is a row of compressed blocks, each holding the lines whose
// keys hash to it; then the offset at which each block starts and the last one ends; then the number of blocks.

const PARTITIONS = 256;
const SPILL_BYTES = 128 * 1024;
const BLOCK_BYTES = 16 * 1024;
const NUMBER_BYTES = 6;

/** 32-bit FNV-1a, folded so that the low bits depend on all of it. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function blockOf(key: string, blocksPerPartition: number): number {
  const hash = hashOf(key);
  return (hash % PARTITIONS) * blocksPerPartition + (Math.floor(hash / PARTITIONS) % blocksPerPartition);
}

const keyOfLine = (line: string): string => line.slice(0, line.indexOf("\t"));

function readAt(file: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  if (readSync(file, bytes, 0, bytes.length, start) < bytes.length) throw new RangeError("it ends too soon");
  return bytes;
}

interface Partition {
  pending: Buffer;
  used: number;
  spilled: [start: number, end: number][];
}

/** Takes lines in any order. It holds one partition of them at most: the rest wait in the spill file. */
export class BlockFileWriter {
  readonly #partitions: Partition[] = Array.from({ length: PARTITIONS }, () => ({
    pending: Buffer.allocUnsafe(SPILL_BYTES),
    used: 0,
    spilled: [],
  }));
  readonly #spill: number;
  #spillSize = 0;

  constructor(private readonly spillPath: string) {
    this.#spill = openSync(spillPath, "w+");
  }

  /** The key holds no tab, and neither holds a line break. A line is far shorter than the spill buffer. */
  add(key: string, value: string): void {
    const partition = this.#partitions[hashOf(key) % PARTITIONS];
    const line = `${key}\t${value}\n`;
    if (partition.used + 3 * line.length > SPILL_BYTES) {
      writeFileSync(this.#spill, partition.pending.subarray(0, partition.used));
      partition.spilled.push([this.#spillSize, this.#spillSize + partition.used]);
      this.#spillSize += partition.used;
      partition.used = 0;
    }
    partition.used += partition.pending.write(line, partition.used);
  }

  save(path: string): void {
    const size = this.#partitions.reduce((sum, { used }) => sum + used, this.#spillSize);
    const blocksPerPartition = Math.ceil(size / PARTITIONS / BLOCK_BYTES) || 1;
    const offsets = [0];
    const file = openSync(path, "w");
    try {
      for (const [index, { pending, used, spilled }] of this.#partitions.entries()) {
        const pieces = [...spilled.map((range) => readAt(this.#spill, ...range)), pending.subarray(0, used)];
        const lines = pieces.flatMap((piece) => piece.toString().split("\n").slice(0, -1));
        const blocks = groupBy(lines, (line) => blockOf(keyOfLine(line), blocksPerPartition));
        for (let block = index * blocksPerPartition; block < (index + 1) * blocksPerPartition; block++) {
          const bytes = deflateSync(blocks.get(block)?.join("\n") ?? "");
          writeFileSync(file, bytes);
          offsets.push(offsets[block] + bytes.length);
        }
      }
      const table = Buffer.alloc((offsets.length + 1) * NUMBER_BYTES);
      for (const [index, number] of [...offsets, offsets.length - 1].entries()) {
        table.writeUIntLE(number, index * NUMBER_BYTES, NUMBER_BYTES);
      }
      writeFileSync(file, table);
    } finally {
      closeSync(file);
    }
  }

  /** Removes the spill file. */
  close(): void {
    closeSync(this.#spill);
    rmSync(this.spillPath, { force: true });
  }
}

/** The values of the keys, from the blocks that hold them and no others. */
export function readValues(path: string, keys: Iterable<string>): string[] {
  const wanted = new Set(keys);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return valuesIn(file, wanted);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "it is missing" : messageOf(error);
    throw new TagloomError("project", `The index ${path} cannot be read: ${cause}. Import its dump again.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function valuesIn(file: number, keys: Set<string>): string[] {
  const numberAt = (place: number): number => readAt(file, place, place + NUMBER_BYTES).readUIntLE(0, NUMBER_BYTES);
  const { size } = fstatSync(file);
  const blockCount = numberAt(size - NUMBER_BYTES);
  const table = size - (blockCount + 2) * NUMBER_BYTES;
  if (table < 0 || numberAt(size - 2 * NUMBER_BYTES) !== table) throw new RangeError("it is damaged");
  const values: string[] = [];
  for (const [block, itsKeys] of groupBy(keys, (key) => blockOf(key, blockCount / PARTITIONS))) {
    const [start, end] = [block, block + 1].map((index) => numberAt(table + index * NUMBER_BYTES));
    const text = `\n${inflateSync(readAt(file, start, Math.min(end, table)))}\n`;
    for (const key of itsKeys) {
      const opening = `\n${key}\t`;
      for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) {
        values.push(text.slice(at + opening.length, text.indexOf("\n", at + 1)));
      }
    }
  }
  return values;
}
