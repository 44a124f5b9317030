import {
  createWriteStream,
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
import { TagloomError } from "../../errors.js";

/** Lists the names in the folder that `publish` wrote, and so may replace. */
const RECORD = ".tagloom-site";
const DRAFT = ".tagloom-draft";

/** Writes a site beside the last one and then swaps them, so that no page outlives its resource. */
export class SiteFolder {
  files = 0;
  readonly #draft: string;
  readonly #made = new Set<string>();

  constructor(readonly folder: string) {
    this.#draft = join(folder, DRAFT);
    this.discard();
    mkdirSync(this.#draft, { recursive: true });
  }

  async write(path: string, content: string | AsyncIterable<string | Uint8Array>): Promise<void> {
    const file = join(this.#draft, path);
    if (this.#made.size < this.#made.add(dirname(file)).size) mkdirSync(dirname(file), { recursive: true });
    // For many small files, the synchronous call is several times faster.
    if (typeof content === "string") writeFileSync(file, content);
    else await pipeline(content, createWriteStream(file));
    this.files++;
  }

  /** Files that the user put beside the site, such as CNAME or .git, are left alone. */
  commit(): void {
    const record = join(this.folder, RECORD);
    const recorded = existsSync(record) ? readFileSync(record, "utf8").split(/\r?\n/) : [];
    const present = readdirSync(this.folder);
    const old = present.filter((name) => recorded.includes(name));
    const isTheirs = (name: string) => present.includes(name) && !old.includes(name);
    const names = readdirSync(this.#draft).filter((name) => !(name === ".nojekyll" && isTheirs(name)));
    const clashes = names.filter(isTheirs);
    if (clashes.length) {
      const cause = `${this.folder} holds ${clashes.join(", ")}, which Tagloom did not write`;
      throw new TagloomError("input", `${cause}. Choose another --out, or move that away.`);
    }
    // Until the swap is whole, the record claims both sites.
    writeFileSync(record, [...new Set([...old, ...names])].join("\n"));
    for (const name of old) rmSync(join(this.folder, name), { recursive: true });
    for (const name of names) renameSync(join(this.#draft, name), join(this.folder, name));
    writeFileSync(record, `${names.join("\n")}\n`);
  }

  discard(): void {
    rmSync(this.#draft, { recursive: true, force: true });
  }
}
