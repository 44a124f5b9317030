import { statSync } from "node:fs";
import { isPublicAsItIs, publicPart, publicWorkingView } from "../actions/public-view.js";
import { DEFAULT_SETTINGS } from "../store/default-settings.js";
import { emptyManifest, manifestPath } from "../store/folder/manifest.js";
import { Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { Thread } from "../threads.js";
import { type Move, moveTo, underBase } from "./rebase.js";
import { graphsOf, type Snapshot, snapshotOf } from "./snapshot.js";

export type Viewer = "owner" | "public";

/** One revision of a project, as the owner or the public sees it. */
export interface View {
  viewer: Viewer;
  /** Rises with each revision that the server sees. */
  serial: number;
  /** For actions. Its IRIs are the stored ones, so that the project's caches serve. */
  working: Graphs;
  /** For queries, pages and dumps: all that this viewer may read, with the IRIs under `base`. */
  shown(): Promise<Graphs>;
  base: string;
  /** From the stored IRIs to the shown ones. */
  move: Move;
  project: Project;
}

/** Calls `compute` once, or again if it failed. */
function once<Value>(compute: () => Promise<Value>): () => Promise<Value> {
  let value: Promise<Value> | undefined;
  return () => {
    value ??= compute().catch((error) => {
      value = undefined;
      throw error;
    });
    return value;
  };
}

/** Computes something once for each view, and lets it go with the view. */
export function perView<Value>(compute: (view: View) => Promise<Value>): (view: View) => Promise<Value> {
  const values = new WeakMap<View, () => Promise<Value>>();
  return (view) => {
    const value = values.get(view) ?? once(() => compute(view));
    values.set(view, value);
    return value();
  };
}

type PublicWorker = typeof import("./public-worker.js");

export type ViewSnapshot = Snapshot & Pick<View, "serial" | "move">;

const snapshotFor = ({ project, serial, move }: View, graphs: Graphs): ViewSnapshot => ({
  ...snapshotOf(project, graphs),
  serial,
  move,
});

export const workingSnapshot = perView(async (view) => snapshotFor(view, view.working));
export const shownSnapshot = perView(async (view) => snapshotFor(view, await view.shown()));

/** Follows a project's revisions, which other processes may make. */
export class Views {
  #stamp?: string;
  #serial = 0;
  #storedBase = DEFAULT_SETTINGS.base;
  #current?: Record<Viewer, () => Promise<View>>;
  readonly #thread = new Thread<PublicWorker>("server/public-worker");

  constructor(
    private readonly project: Project,
    /** The base to show, given the stored one. */
    private readonly baseFor: (stored: string) => string,
  ) {}

  /** The base of the newest view. */
  get base(): string {
    return this.baseFor(this.#storedBase);
  }

  /** The project as it is now. A commit replaces the manifest, so one `stat` tells whether there was one. */
  of(viewer: Viewer): Promise<View> {
    const file = statSync(manifestPath(this.project.folder), { throwIfNoEntry: false });
    const stamp = file ? `${file.ino} ${file.size} ${file.ctimeMs}` : "";
    if (!this.#current || stamp !== this.#stamp) {
      const read = once(async () => (file ? this.project.read() : new Graphs(this.project.services, emptyManifest())));
      const serial = ++this.#serial;
      this.#stamp = stamp;
      this.#current = {
        owner: once(async () => this.#view(await read(), "owner", serial)),
        public: once(async () => this.#view(await read(), "public", serial)),
      };
    }
    return this.#current[viewer]();
  }

  close(): Promise<void> {
    return this.#thread.stop();
  }

  async #publicOf(stored: Graphs): Promise<Graphs> {
    if (isPublicAsItIs(stored)) return publicWorkingView(stored);
    return graphsOf(await this.#thread.run("publicSnapshot", snapshotOf(this.project, stored)), this.project);
  }

  async #view(stored: Graphs, viewer: Viewer, serial: number): Promise<View> {
    const working = viewer === "owner" ? stored : await this.#publicOf(stored);
    this.#storedBase = stored.base;
    const { base } = this;
    const move = await moveTo(stored, base);
    const shown = once(() => underBase(viewer === "owner" ? working : publicPart(working), move));
    return { viewer, serial, working, shown, base, move, project: this.project };
  }
}
