import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { obtain } from "../../collections.js";

/** Two, so that the owner's view and the public one, or a decision and its undo, do not evict each other. */
const VERSIONS_KEPT = 2;

const CHECKSUM_BYTES = 32;
const checksum = (bytes: Buffer): Buffer => createHash("sha256").update(bytes).digest();
const prefixOf = (name: string): string => `${encodeURIComponent(name)}@`;
const fileOf = (name: string, key: string): string => `${prefixOf(name)}${key}.cache`;

/** Working data that can be rebuilt. Whatever cannot be read or written is simply computed again. */
export class Cache {
  readonly #folder: string;
  readonly #memory = new Map<string, Map<string, Promise<unknown>>>();

  constructor(projectFolder: string) {
    this.#folder = join(projectFolder, "cache");
  }

  remember<Value>(name: string, key: string, compute: () => Promise<Value>, persist: boolean): Promise<Value> {
    const versions = obtain(this.#memory, name, () => new Map());
    const known: Promise<Value> | undefined = versions.get(key);
    const value = known ?? (persist ? this.#loadOrCompute(name, key, compute) : compute());
    if (!known) value.catch(() => versions.delete(key));
    versions.delete(key);
    versions.set(key, value);
    for (const old of [...versions.keys()].slice(0, -VERSIONS_KEPT)) versions.delete(old);
    return value;
  }

  hasFile(name: string, key: string): boolean {
    return existsSync(join(this.#folder, fileOf(name, key)));
  }

  /** Forgets everything, so that no trace of a removed source stays on disk. */
  async clear(): Promise<void> {
    this.#memory.clear();
    const files = await readdir(this.#folder).catch(() => []);
    const ours = files.filter((file) => /[0-9a-f]{12}\.(cache|tmp)$/.test(file));
    await Promise.all(ours.map((file) => rm(join(this.#folder, file), { force: true })));
  }

  /** The values that `addPiece` has kept under a name, in no order. */
  async pieces<Value>(name: string): Promise<Value[]> {
    const files = await readdir(this.#folder).catch(() => []);
    const values: Value[] = [];
    for (const file of files.filter((one) => one.startsWith(prefixOf(name)) && one.endsWith(".cache"))) {
      await this.#read<Value>(file).then(
        (value) => values.push(value),
        () => {},
      );
    }
    return values;
  }

  /** For data that only grows. Each piece is a file of its own, so processes can add to it at once. */
  async addPiece(name: string, value: unknown): Promise<void> {
    await this.#write(prefixOf(name), fileOf(name, randomUUID()), value).catch(() => {});
  }

  async #loadOrCompute<Value>(name: string, key: string, compute: () => Promise<Value>): Promise<Value> {
    const prefix = prefixOf(name);
    const file = fileOf(name, key);
    try {
      return await this.#read(file);
    } catch {}
    const value = await compute();
    await this.#write(prefix, file, value)
      .then(() => this.#removeOldVersions(prefix, file))
      .catch(() => {});
    return value;
  }

  async #read<Value>(file: string): Promise<Value> {
    const bytes = await readFile(join(this.#folder, file));
    const body = bytes.subarray(CHECKSUM_BYTES);
    if (!checksum(body).equals(bytes.subarray(0, CHECKSUM_BYTES))) throw new Error(`${file} is damaged`);
    return deserialize(body);
  }

  async #write(prefix: string, file: string, value: unknown): Promise<void> {
    const body = serialize(value);
    await mkdir(this.#folder).catch(() => {});
    // Under the prefix, a file that a kill leaves behind is cleared like an old version.
    const temporary = join(this.#folder, `${prefix}${randomUUID()}.tmp`);
    try {
      await writeFile(temporary, [checksum(body), body]);
      await rename(temporary, join(this.#folder, file));
    } finally {
      await rm(temporary, { force: true });
    }
  }

  async #removeOldVersions(prefix: string, file: string): Promise<void> {
    const names = (await readdir(this.#folder)).filter((other) => other.startsWith(prefix) && other !== file);
    const paths = names.map((other) => join(this.#folder, other));
    const dated = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
    for (const { path } of dated.sort((a, b) => b.time - a.time).slice(VERSIONS_KEPT - 1)) await rm(path);
  }
}
