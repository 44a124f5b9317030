import { Piscina } from "piscina";
import { TagloomError } from "../errors.js";
import { packageFile } from "../package-files.js";
import { refusal } from "./failures.js";
import type { Refusal } from "./snapshot.js";

const MAX_WAITING = 500;

export function requireRoomInQueue(waiting: number): void {
  if (waiting >= MAX_WAITING) throw new TagloomError("busy", "Too many requests are waiting. Try again.");
}

/** One worker thread, which runs the functions that a file under `server/` exports. */
export class Thread {
  #piscina?: Piscina;

  constructor(private readonly file: string) {}

  async run<Result>(name: string, task: unknown): Promise<Result> {
    const filename = packageFile(`dist/server/${this.file}.js`);
    this.#piscina ??= new Piscina({ filename, minThreads: 1, maxThreads: 1, recordTiming: false });
    requireRoomInQueue(this.#piscina.queueSize);
    const result: Result | Refusal = await this.#piscina.run(task, { name });
    if (!(result instanceof Object && "refused" in result)) return result;
    throw result.refused === "format" ? refusal(406, result.message) : new TagloomError(result.refused, result.message);
  }

  /** Ends the thread in mid-work, which also gives back its memory. The next `run` starts another. */
  async stop(): Promise<void> {
    const piscina = this.#piscina;
    this.#piscina = undefined;
    await piscina?.destroy();
  }
}
