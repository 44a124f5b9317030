import {
  createWriteStream,
  type Dirent,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";

/** Lists the names in the folder that `publish` wrote, and so may replace. */
const RECORD = ".tagloom-site";
const DRAFT = ".tagloom-draft";

/**
 * Writes what is new in a site beside the last one, and then moves it in and removes the rest, so that no page outlives
 * its resource. A file that is the same stays untouched, which is far faster, and spares whoever uploads the folder.
 */
export class SiteFolder {
  readonly #draft: string;
  readonly #made = new Set<string>();
  /** The paths of the site's files, and all that the last one has, a folder before its contents. */
  readonly #paths = new Set<string>();
  readonly #before = new Map<string, Dirent>();
  /** The top-level names that the last `publish` wrote. */
  readonly #old: string[];

  constructor(readonly folder: string) {
    this.#draft = join(folder, DRAFT);
    this.discard();
    mkdirSync(this.#draft, { recursive: true });
    const record = join(folder, RECORD);
    const recorded = existsSync(record) ? readFileSync(record, "utf8").split(/\r?\n/) : [];
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => recorded.includes(name));
    this.#old = entries.map(({ name }) => name);
    this.#list(entries, "");
  }

  get files(): number {
    return this.#paths.size;
  }

  /** For many small files, the synchronous calls are several times faster. */
  write(path: string, text: string): void {
    this.#paths.add(path);
    const isSame = this.#before.get(path)?.isFile() && readFileSync(`${this.folder}/${path}`, "utf8") === text;
    if (!isSame) writeFileSync(this.#inDraft(path), text);
  }

  async stream(path: string, pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
    this.#paths.add(path);
    await pipeline(pieces, createWriteStream(this.#inDraft(path)));
  }

  /** Files that the user put beside the site, such as CNAME or .git, are left alone. */
  commit(): void {
    const [record, old, present] = [join(this.folder, RECORD), this.#old, readdirSync(this.folder)];
    const isTheirs = (name: string) => present.includes(name) && !old.includes(name);
    if (isTheirs(".nojekyll") && this.#paths.delete(".nojekyll")) rmSync(join(this.#draft, ".nojekyll"));
    const names = unique(Array.from(this.#paths, (path) => path.split("/")[0]));
    const clashes = names.filter(isTheirs);
    if (clashes.length) {
      const cause = `${this.folder} holds ${clashes.join(", ")}, which Tagloom did not write`;
      throw new TagloomError("input", `${cause}. Choose another --out, or move that away.`);
    }
    // Until the swap is whole, the record claims both sites.
    writeFileSync(record, [...new Set([...old, ...names])].join("\n"));
    const folders = new Set(Array.from(this.#paths, (path) => dirname(path)));
    for (const path of folders) folders.add(dirname(path));
    for (const [path, entry] of this.#before) {
      if (entry.isDirectory() ? folders.has(path) : entry.isFile() && this.#paths.has(path)) continue;
      rmSync(join(this.folder, path), { recursive: true, force: true });
    }
    this.#moveIn("");
    writeFileSync(record, `${names.join("\n")}\n`);
  }

  discard(): void {
    rmSync(this.#draft, { recursive: true, force: true });
  }

  #inDraft(path: string): string {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (this.#made.size < this.#made.add(folder).size) mkdirSync(`${this.#draft}/${folder}`, { recursive: true });
    return `${this.#draft}/${path}`;
  }

  #moveIn(within: string): void {
    for (const entry of readdirSync(join(this.#draft, within), { withFileTypes: true })) {
      const path = within + entry.name;
      if (entry.isDirectory() && this.#before.get(path)?.isDirectory()) this.#moveIn(`${path}/`);
      else renameSync(join(this.#draft, path), join(this.folder, path));
    }
  }

  #list(entries: Dirent[], within: string): void {
    for (const entry of entries) {
      const path = within + entry.name;
      this.#before.set(path, entry);
      if (entry.isDirectory()) this.#list(readdirSync(join(this.folder, path), { withFileTypes: true }), `${path}/`);
    }
  }
}
