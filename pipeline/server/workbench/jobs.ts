import { EventEmitter, once } from "node:events";
import type { OperationOutput } from "../../actions/operations.js";
import { messageOf, TagloomError } from "../../errors.js";
import type { CallOptions } from "../api/action-threads.js";

export interface Job {
  isRunning: boolean;
  steps: string[];
  report?: OperationOutput<"run">;
  error?: string;
}

/** Shorter than the time for which proxies wait for an answer. */
const LONGEST_WAIT_MS = 20_000;

/** The workbench's one run at a time. It belongs to the server, so it outlives the page that started it. */
export class Jobs {
  #latest?: Job;
  #cancellation = new AbortController();
  readonly #news = new EventEmitter().setMaxListeners(0);

  get isRunning(): boolean {
    return this.#latest?.isRunning ?? false;
  }

  start(work: (options: CallOptions) => Promise<OperationOutput<"run">>): void {
    if (this.isRunning) throw new TagloomError("busy", "A run is going on. Wait for it to end, or cancel it.");
    const job: Job = { isRunning: true, steps: [] };
    this.#latest = job;
    this.#cancellation = new AbortController();
    const tell = (news: Partial<Job>) => {
      Object.assign(job, news);
      this.#news.emit("news");
    };
    work({ onStep: (step) => tell({ steps: [...job.steps, step] }), signal: this.#cancellation.signal }).then(
      (report) => tell({ isRunning: false, report }),
      (error) => tell({ isRunning: false, error: messageOf(error) }),
    );
  }

  cancel(): void {
    this.#cancellation.abort();
  }

  /** The latest job, as soon as there is more to it than the steps that were seen. */
  async after(stepsSeen?: number): Promise<Job | undefined> {
    if (this.isRunning && this.#latest?.steps.length === stepsSeen) {
      await once(this.#news, "news", { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => {});
    }
    return this.#latest;
  }
}
