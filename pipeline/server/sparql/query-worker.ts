import { Piscina } from "piscina";
import { TagloomError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import { refusal } from "../failures.js";
import type { Answer, QueryTask, Refusal, Snapshot } from "./messages.js";

/** One thread with one view loaded. Oxigraph cannot be interrupted, so stopping a query ends the thread. */
export class QueryWorker {
  /** The view that it holds. */
  snapshot?: Snapshot;
  #thread?: Piscina;

  async load(snapshot: Snapshot): Promise<void> {
    this.snapshot = undefined;
    this.#thread ??= new Piscina({
      filename: packageFile("dist/server/sparql/worker.js"),
      minThreads: 1,
      maxThreads: 1,
      recordTiming: false,
    });
    await this.#run("load", snapshot);
    this.snapshot = snapshot;
  }

  answer(task: QueryTask): Promise<Answer> {
    return this.#run("answer", task);
  }

  /** Ends the thread, which also gives back its memory. The next `load` starts another. */
  async stop(): Promise<void> {
    const thread = this.#thread;
    this.#thread = this.snapshot = undefined;
    await thread?.destroy();
  }

  async #run<Result>(name: string, task: unknown): Promise<Result> {
    const result: Result | Refusal = await this.#thread?.run(task, { name });
    if (!(result instanceof Object && "refused" in result)) return result;
    throw result.refused === "format" ? refusal(406, result.message) : new TagloomError(result.refused, result.message);
  }
}
