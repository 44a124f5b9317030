import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, TagloomError } from "../../errors.js";
import { splitAtLines } from "../../rdf/bytes.js";
import type { GraphWriter } from "../../rdf/graph-writer.js";
import { moveDurably, TEMPORARY_FILE, temporaryPathIn, writeDurably } from "./durable-file.js";
import type { Audience, GraphEntry } from "./manifest.js";

const CHUNK_BYTES = 1 << 20;

export const filesOf = ({ hash, attachment }: GraphEntry): string[] =>
  attachment ? [`${hash}.nq`, `${attachment}.bin`] : [`${hash}.nq`];

export function entryOf(writer: GraphWriter, audience: Audience): GraphEntry {
  const { name, size: triples, predicates } = writer;
  const bytes = writer.chunks().reduce((sum, chunk) => sum + chunk.length, 0);
  return { name, audience, hash: writer.hash(), bytes, triples, predicates: [...predicates] };
}

async function hashOfFile(path: string): Promise<string> {
  const digest = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) digest.update(chunk);
  return digest.digest("hex");
}

/** The immutable files of a project's graphs, each named by its content. */
export class GraphFiles {
  readonly folder: string;

  constructor(projectFolder: string) {
    this.folder = join(projectFolder, "graphs");
  }

  /** The graph's N-Quads, in pieces that end at a line's end. */
  async read(entry: GraphEntry): Promise<Buffer[]> {
    const path = join(this.folder, `${entry.hash}.nq`);
    const bytes = await readFile(path).catch((error) => this.#missing(error, entry, path));
    if (createHash("sha256").update(bytes).digest("hex") !== entry.hash)
      throw damage(entry, path, "cut short or altered");
    return splitAtLines(bytes, CHUNK_BYTES);
  }

  /** Throws unless the graph's files are as they were written. */
  async verify(entry: GraphEntry): Promise<void> {
    for (const file of filesOf(entry)) {
      const path = join(this.folder, file);
      const hash = await hashOfFile(path).catch((error) => this.#missing(error, entry, path));
      if (!file.startsWith(hash)) throw damage(entry, path, "cut short or altered");
    }
  }

  isIntact(entry: GraphEntry): Promise<boolean> {
    return this.verify(entry).then(
      () => true,
      () => false,
    );
  }

  /** A check that costs no reading, for files that were cut short or lost. */
  async verifySize(entry: GraphEntry): Promise<void> {
    const path = join(this.folder, `${entry.hash}.nq`);
    const { size } = await stat(path).catch((error) => this.#missing(error, entry, path));
    if (size !== entry.bytes) throw damage(entry, path, "cut short or altered");
  }

  /** A new file is flushed by the commit, with all the others. One that mends a damaged file may be in use already. */
  async write(entry: GraphEntry, writer: GraphWriter): Promise<void> {
    const path = join(this.folder, `${entry.hash}.nq`);
    if (!existsSync(path)) await writeFile(path, writer.chunks());
    else if (!(await this.isIntact(entry))) await writeDurably(path, writer.chunks());
  }

  temporaryPath(): string {
    return temporaryPathIn(this.folder);
  }

  /** Takes over a file written at a `temporaryPath`, and gives its hash. */
  async adopt(temporary: string): Promise<string> {
    const hash = await hashOfFile(temporary);
    await moveDurably(temporary, this.attachmentPath(hash));
    return hash;
  }

  attachmentPath(hash: string): string {
    return join(this.folder, `${hash}.bin`);
  }

  /** Removes Tagloom's own files that are not kept, such as those that a killed command left. */
  async removeAllBut(kept: Set<string>): Promise<void> {
    const isOurs = (file: string) => /^[0-9a-f]{64}\.(nq|bin)$/.test(file) || TEMPORARY_FILE.test(file);
    const unwanted = (await readdir(this.folder)).filter((file) => isOurs(file) && !kept.has(file));
    await Promise.all(unwanted.map((file) => rm(join(this.folder, file), { force: true })));
  }

  #missing(error: unknown, entry: GraphEntry, path: string): never {
    throw codeOf(error) === "ENOENT" ? damage(entry, path, "missing") : error;
  }
}

function damage({ name }: GraphEntry, path: string, cause: string): TagloomError {
  const remedy = "Restore the file from a backup, or run `tagloom repair`.";
  return new TagloomError("project", `Graph ${name} is damaged: ${path} is ${cause}. ${remedy}`);
}
