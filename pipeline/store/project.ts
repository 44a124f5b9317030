import { existsSync } from "node:fs";
import { mkdir, readdir, rm, rmdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { obtain } from "../collections.js";
import { codeOf, messageOf, TagloomError } from "../errors.js";
import { Draft } from "./draft.js";
import { Cache } from "./folder/cache.js";
import { flushFiles } from "./folder/durable-file.js";
import { filesOf, GraphFiles } from "./folder/graph-files.js";
import { lockProject } from "./folder/lock.js";
import { emptyManifest, type Manifest, manifestPath, readManifest, writeManifest } from "./folder/manifest.js";
import { Graphs, type Readable, type Services } from "./graphs.js";
import type { Engine } from "./sparql/engine.js";

export interface ProjectOptions {
  /** False uses no bundled vocabulary. The next change saves the choice. */
  references?: boolean;
  /** How long to wait for another writer. */
  lockWaitMs?: number;
  /** Told what is being worked on. */
  onProgress?: (message: string) => void;
}

interface ChangeOptions {
  /** The change may be the project's first. */
  creates?: boolean;
  /** The change may start from damaged files. */
  repairs?: boolean;
}

const DEFAULT_LOCK_WAIT_MS = 60_000;

/** How long a replaced file stays, for readers that began before it was replaced. */
const READER_GRACE_MS = 5 * 60_000;

const currentFiles = (manifest: Manifest): string[] => Object.values(manifest.graphs).flatMap(filesOf);

async function startEngine({ id, settings: { store } }: Manifest): Promise<Engine> {
  if (store) return new (await import("./external/external-engine.js")).ExternalEngine(store, id);
  return new (await import("./sparql/embedded-engine.js")).EmbeddedEngine();
}

/** A project folder. Readers take no lock and see one whole revision; writers take turns. */
export class Project implements Readable {
  readonly folder: string;
  readonly services: Services;
  /** By store, each loaded when a query first needs it. */
  readonly #engines = new Map<string | undefined, Promise<Engine>>();
  #checkedRevision?: number;

  constructor(
    folder: string,
    readonly options: ProjectOptions = {},
  ) {
    this.folder = resolve(folder);
    const engineFor = (manifest: Manifest) =>
      obtain(this.#engines, manifest.settings.store, () => startEngine(manifest));
    const progress = (message: string) => options.onProgress?.(message);
    this.services = {
      files: new GraphFiles(this.folder),
      cache: new Cache(this.folder),
      fresh: new Map(),
      progress,
      engineFor,
    };
  }

  exists(): boolean {
    return existsSync(manifestPath(this.folder));
  }

  /** The current revision. */
  async read(): Promise<Graphs> {
    const manifest = await this.#saved();
    if (!manifest) throw this.#absence();
    if (manifest.revision !== this.#checkedRevision) await this.#checkSizes(manifest);
    return new Graphs(this.services, this.#withOptions(manifest));
  }

  /** Makes a change whole or not at all. It is on disk when this returns. */
  async change<Result>(
    edit: (draft: Draft) => Promise<Result>,
    { creates = false, repairs = false }: ChangeOptions = {},
  ): Promise<Result> {
    // A folder that this version must not touch is refused before a lock is left in it.
    const manifest = await this.#saved();
    if (!manifest && !creates) throw this.#absence();
    if (manifest && !repairs) await this.#checkSizes(manifest);
    const { lockWaitMs = DEFAULT_LOCK_WAIT_MS, onProgress = () => {} } = this.options;
    const folderIsNew = !existsSync(this.folder);
    try {
      const release = await lockProject(this.folder, lockWaitMs, (holder) => onProgress(`Waiting for ${holder}`));
      try {
        return await this.#changeUnderLock(edit, onProgress, repairs);
      } finally {
        await release();
      }
    } catch (error) {
      if (folderIsNew)
        await rmdir(join(this.folder, "locks"))
          .then(() => rmdir(this.folder))
          .catch(() => {});
      if (!["ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "EIO"].includes(codeOf(error) ?? "")) throw error;
      const message = `Could not save ${this.folder}, which is as it was: ${messageOf(error)}`;
      throw new TagloomError("project", message, { cause: error });
    }
  }

  /** Frees the memory that queries hold. The project can still be used. */
  async close(): Promise<void> {
    const engines = [...this.#engines.values()];
    this.#engines.clear();
    for (const engine of engines) (await engine).close();
  }

  async #changeUnderLock<Result>(
    edit: (draft: Draft) => Promise<Result>,
    progress: Draft["progress"],
    repairs: boolean,
  ): Promise<Result> {
    const saved = await this.#saved();
    const before = saved ?? emptyManifest();
    try {
      await mkdir(this.services.files.folder, { recursive: true });
      if (!saved) await this.#create(before);
      const draft = new Draft(this.services, this.#withOptions(before), progress);
      if (!repairs) draft.before = draft.graphs;
      const result = await edit(draft);
      if (JSON.stringify(draft.manifest) !== JSON.stringify(before)) await this.#commit(draft, before);
      return result;
    } catch (error) {
      await this.#discard(before, !saved).catch(() => {});
      throw error;
    } finally {
      this.services.fresh.clear();
    }
  }

  async #commit(draft: Draft, before: Manifest): Promise<void> {
    const current = new Set(currentFiles(draft.manifest));
    const now = Date.now();
    const times = { ...Object.fromEntries(currentFiles(before).map((file) => [file, now])), ...before.retired };
    const retired = Object.entries(times).filter(([file, time]) => !current.has(file) && now - time < READER_GRACE_MS);
    const next = { ...draft.manifest, revision: before.revision + 1, retired: Object.fromEntries(retired) };
    const engine = next.settings.store ? await this.services.engineFor(next) : undefined;
    await engine?.prepare?.(draft.graphs);
    if (!(await this.#isStill(before))) {
      throw new TagloomError("busy", `${this.folder} was changed by another process meanwhile. Try again.`);
    }
    const flushed = new Set(currentFiles(before));
    await flushFiles(
      this.services.files.folder,
      [...current].filter((file) => !flushed.has(file)),
    );
    await writeManifest(this.folder, next, this.services.files.temporaryPath());
    // The change is saved by now, and the next one clears whatever cannot be cleared here.
    await Promise.all([this.#sweep(next), engine?.sweep?.(draft.graphs)]).catch(() => {});
  }

  async #isStill({ revision }: Manifest): Promise<boolean> {
    return (await readManifest(this.folder))?.revision === revision;
  }

  #sweep(manifest: Manifest): Promise<void> {
    return this.services.files.removeAllBut(new Set([...currentFiles(manifest), ...Object.keys(manifest.retired)]));
  }

  async #discard(before: Manifest, wasNew: boolean): Promise<void> {
    if (this.exists() && !(await this.#isStill(before))) return;
    await this.#sweep(before).catch(() => {});
    if (!wasNew) return;
    await rm(manifestPath(this.folder), { force: true });
    await this.services.cache.clear();
    await rm(join(this.folder, "cache", ".gitignore"), { force: true });
    for (const name of ["graphs", "cache"]) await rmdir(join(this.folder, name)).catch(() => {});
  }

  /** The manifest comes first, so graphs without one always mean damage, never an interrupted start. */
  async #create(manifest: Manifest): Promise<void> {
    await writeManifest(this.folder, manifest, this.services.files.temporaryPath());
    await mkdir(join(this.folder, "cache"), { recursive: true });
    await writeFile(join(this.folder, "cache", ".gitignore"), "*\n");
  }

  #absence(): TagloomError {
    return new TagloomError("not-found", `There is no project in ${this.folder}. Start one with: tagloom run FILE`);
  }

  /** Caches could otherwise hide a lost file until its last backup is gone too. */
  async #checkSizes(manifest: Manifest): Promise<void> {
    await Promise.all(Object.values(manifest.graphs).map((entry) => this.services.files.verifySize(entry)));
    this.#checkedRevision = manifest.revision;
  }

  async #saved(): Promise<Manifest | undefined> {
    const manifest = await readManifest(this.folder);
    if (manifest) return manifest;
    const files = await readdir(this.services.files.folder).catch(() => []);
    if (!files.some((file) => file.endsWith(".nq"))) return undefined;
    // Another process may have created the project since the first look.
    if (this.exists()) return readManifest(this.folder);
    const cause = `${manifestPath(this.folder)} is missing, though its graphs are there`;
    throw new TagloomError("project", `The project is damaged: ${cause}. Restore it from a backup.`);
  }

  #withOptions(manifest: Manifest): Manifest {
    const { references = manifest.settings.references } = this.options;
    return { ...manifest, settings: { ...manifest.settings, references } };
  }
}

/** Opens a project folder. The first import creates it. */
export function openProject(folder: string, options?: ProjectOptions): Project {
  return new Project(folder, options);
}
