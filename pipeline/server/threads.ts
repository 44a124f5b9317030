import { Piscina } from "piscina";
import { codeOf, TagloomError } from "../errors.js";
import { packageFile } from "../package-files.js";
import { unlessRefused } from "./failures.js";

const MAX_WAITING = 500;

export function requireRoomInQueue(waiting: number): void {
  if (waiting >= MAX_WAITING) throw new TagloomError("busy", "Too many requests are waiting. Try again.");
}

/** The one way to work off the main thread: a worker that runs the functions which a file under `server/` exports. */
export class Thread {
  /** The id of the worker that got the last task. */
  id?: number;
  #piscina?: Piscina;
  #stopped?: Promise<void>;

  constructor(
    private readonly file: string,
    /** Told what the project is working on. */
    private readonly onStep?: (step: string) => void,
  ) {}

  async run<Result>(name: string, task: unknown): Promise<Result> {
    const filename = packageFile(`dist/server/${this.file}.js`);
    this.#piscina ??= new Piscina({ filename, minThreads: 1, maxThreads: 1, recordTiming: false }).on(
      "message",
      ({ step }) => step && this.onStep?.(step),
    );
    requireRoomInQueue(this.#piscina.queueSize);
    this.id = this.#piscina.threads[0]?.threadId;
    try {
      return unlessRefused<Result>(await this.#piscina.run(task, { name }));
    } catch (error) {
      if (codeOf(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new TagloomError("project", "The work ran out of memory.");
    }
  }

  /** Ends the thread in mid-work, which also gives back its memory. The next `run` starts another. */
  async stop(): Promise<void> {
    this.#stopped = this.#piscina?.destroy() ?? this.#stopped;
    this.#piscina = undefined;
    await this.#stopped;
  }
}
