import { perView, type View, type Viewer } from "../views.js";
import type { Answer, QueryRequest, Snapshot } from "./messages.js";
import { type QueryLimits, QueryPool } from "./query-pool.js";

/** A copy that every worker can read, so that it is made once. */
function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** The owner's workers and the public's are apart: the public's never hold a private graph, nor delay the owner. */
export class Queries {
  readonly #pools: Record<Viewer, QueryPool>;
  readonly #snapshotOf: (view: View) => Promise<Snapshot>;

  constructor(folder: string, limits: QueryLimits) {
    this.#pools = { owner: new QueryPool(limits), public: new QueryPool(limits) };
    this.#snapshotOf = perView(async ({ serial, shown, saved, working }) => {
      const graphs = await shown();
      const unsaved: Snapshot["unsaved"] = new Map();
      for (const entry of graphs.entries()) {
        if (!saved.has(entry.hash)) unsaved.set(entry.hash, (await graphs.chunks(entry)).map(shared));
      }
      return { serial, folder, manifest: graphs.manifest, unsaved, storedBase: working.base };
    });
  }

  async prepare(view: View): Promise<void> {
    this.#pools[view.viewer].prepare(await this.#snapshotOf(view));
  }

  async answer(view: View, request: QueryRequest, isAbandoned: () => boolean): Promise<Answer> {
    return this.#pools[view.viewer].answer(await this.#snapshotOf(view), request, isAbandoned);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#pools).map((pool) => pool.close()));
  }
}
