import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { limits, tooLarge } from "../../catalogue/limits.js";
import { TagloomError } from "../../errors.js";

/** Files that were never imported are removed after this long. */
const KEPT_MS = 2 * 60 * 60_000;

const MAX_NAME_BYTES = 255;

async function* withinLimit(name: string, body: AsyncIterable<Uint8Array> | Uint8Array[]): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > limits.fileBytes) throw tooLarge(name, limits.fileBytes);
    yield chunk;
  }
}

/** Files from the browser that wait, in a private temporary folder, for the user to confirm their import. */
export class Uploads {
  /** By id. */
  readonly paths = new Map<string, string>();
  #folder?: string;

  /** Keeps a request's body under the file's own name, which tells its format and names its source. */
  async receive(name: string, request: Request): Promise<string> {
    if (/^\.*$|[/\\\p{Cc}]/u.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES) {
      throw new TagloomError("usage", `"${name}" is not a file's name.`);
    }
    if (Number(request.headers.get("content-length")) > limits.fileBytes) throw tooLarge(name, limits.fileBytes);
    const id = randomUUID();
    const path = join(this.#root(), id, name);
    this.paths.set(id, path);
    setTimeout(() => this.discard(id), KEPT_MS).unref();
    try {
      await mkdir(dirname(path));
      await writeFile(path, withinLimit(name, (request.body as AsyncIterable<Uint8Array> | null) ?? []));
      return id;
    } catch (error) {
      await this.discard(id);
      throw error;
    }
  }

  async discard(id: string): Promise<void> {
    const path = this.paths.get(id);
    this.paths.delete(id);
    if (path) await rm(dirname(path), { recursive: true, force: true }).catch(() => {});
  }

  #root(): string {
    if (this.#folder) return this.#folder;
    const folder = mkdtempSync(join(tmpdir(), "tagloom-uploads-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    this.#folder = folder;
    return folder;
  }
}
