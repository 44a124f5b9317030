import { snapshotOf } from "../snapshot.js";
import { perView, type View, type Viewer } from "../views.js";
import { type QueryLimits, QueryPool } from "./query-pool.js";
import type { QueryAnswer, QueryRequest } from "./worker.js";

const shownSnapshot = perView(async (view) => snapshotOf(view, await view.shown()));

/** The owner's workers and the public's are apart: the public's never hold a private graph, nor delay the owner. */
export class Queries {
  readonly #pools: Record<Viewer, QueryPool>;

  constructor(limits: QueryLimits) {
    this.#pools = { owner: new QueryPool(limits), public: new QueryPool(limits) };
  }

  async prepare(view: View): Promise<void> {
    this.#pools[view.viewer].prepare(await shownSnapshot(view));
  }

  async answer(view: View, request: QueryRequest, isAbandoned: () => boolean): Promise<QueryAnswer> {
    return this.#pools[view.viewer].answer(await shownSnapshot(view), request, isAbandoned);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#pools).map((pool) => pool.close()));
  }
}
