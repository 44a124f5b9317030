import { EventEmitter, once } from "node:events";
import type { RetrainOptions, RetrainReport } from "../../actions/retrain.js";
import { messageOf, TagloomError } from "../../errors.js";
import type { Project } from "../../store/project.js";
import { inBackground, withoutUploadFolders } from "./background.js";
import type { ProjectAddress } from "./tasks.js";

export interface Job {
  isRunning: boolean;
  steps: string[];
  report?: RetrainReport;
  error?: string;
}

/** Shorter than the time for which proxies wait for an answer. */
const LONGEST_WAIT_MS = 20_000;

export const addressOf = ({ folder, options }: Project): ProjectAddress => ({ folder, references: options.references });

/** The workbench's one run at a time. It belongs to the server, so it outlives the page that started it. */
export class Jobs {
  #latest?: Job;
  #cancellation = new AbortController();
  readonly #news = new EventEmitter().setMaxListeners(0);

  constructor(private readonly project: Project) {}

  get isRunning(): boolean {
    return this.#latest?.isRunning ?? false;
  }

  start(options: RetrainOptions, onSuccess: () => void): void {
    if (this.isRunning) throw new TagloomError("busy", "A run is going on. Wait for it to end, or cancel it.");
    const job: Job = { isRunning: true, steps: [] };
    this.#latest = job;
    this.#cancellation = new AbortController();
    const { signal } = this.#cancellation;
    const tell = (news: Partial<Job>) => {
      Object.assign(job, news);
      this.#news.emit("news");
    };
    const onStep = (step: string) => tell({ steps: [...job.steps, step] });
    inBackground("retrain", [addressOf(this.project), options], { onStep, signal }).then(
      (report) => {
        tell({ isRunning: false, report: { ...report, notes: report.notes.map(withoutUploadFolders) } });
        onSuccess();
      },
      (error) => tell({ isRunning: false, error: signal.aborted ? "It was cancelled." : messageOf(error) }),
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
