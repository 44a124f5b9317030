import type { Snapshot } from "../snapshot.js";
import { Thread } from "../threads.js";
import type { QueryAnswer, QueryTask } from "./worker.js";

/** One thread with one view loaded. Oxigraph cannot be interrupted, so stopping a query ends the thread. */
export class QueryWorker {
  /** The view that it holds. */
  snapshot?: Snapshot;
  readonly #thread = new Thread("sparql/worker");

  async load(snapshot: Snapshot): Promise<void> {
    this.snapshot = undefined;
    await this.#thread.run("load", snapshot);
    this.snapshot = snapshot;
  }

  answer(task: QueryTask): Promise<QueryAnswer> {
    return this.#thread.run("answer", task);
  }

  stop(): Promise<void> {
    this.snapshot = undefined;
    return this.#thread.stop();
  }
}
