import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { codeOf, TagloomError } from "./errors.js";
import { packageFile } from "./package-files.js";

const MAX_WAITING = 500;

/** Defined in the command's bundle, which has its own copy of each worker's module. */
declare const BUNDLE_FOLDER: string | undefined;
const FOLDER = typeof BUNDLE_FOLDER === "string" ? BUNDLE_FOLDER : "dist";

const OPTIONS = { filename: packageFile(`${FOLDER}/threads.js`), minThreads: 1, maxThreads: 1, execArgv: [] };

export function requireRoomInQueue(waiting: number): void {
  if (waiting >= MAX_WAITING) throw new TagloomError("busy", "Too many requests are waiting. Try again.");
}

/** The one way to work off the main thread: a worker that runs, in turn, the functions that a module exports. */
export class Thread<Module extends Record<keyof Module, (task: never) => unknown>> {
  /** The id of the worker that got the last task. */
  id?: number;
  #piscina?: Piscina;
  #stopped?: Promise<void>;

  constructor(
    /** The module's path under `pipeline/`, with no extension. */
    private readonly module: string,
    /** Told what the project is working on. */
    private readonly onStep?: (step: string) => void,
    private readonly options: { concurrentTasksPerWorker?: number } = {},
  ) {}

  async run<Name extends keyof Module & string>(
    name: Name,
    task: Parameters<Module[Name]>[0],
  ): Promise<Awaited<ReturnType<Module[Name]>>> {
    this.#piscina ??= new Piscina({ ...OPTIONS, ...this.options })
      .on("message", ({ step }) => step && this.onStep?.(step))
      // No task waits for these, such as an answer that arrives after `stop`. Unheard, they would end the process.
      .on("error", () => {});
    requireRoomInQueue(this.#piscina.queueSize);
    this.id = this.#piscina.threads[0]?.threadId;
    const { value, kind, message } = await this.#piscina.run({ module: this.module, name, task }).catch((error) => {
      if (codeOf(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      return { kind: "project", message: "The work ran out of memory." };
    });
    if (kind) throw new TagloomError(kind, message);
    return value;
  }

  /** Ends the thread in mid-work, which also gives back its memory. The next `run` starts another. */
  async stop(): Promise<void> {
    this.#stopped = this.#piscina?.destroy() ?? this.#stopped;
    this.#piscina = undefined;
    await this.#stopped;
  }
}

/** Runs in the worker. An error's class does not cross from there, so a refusal comes back as data. */
export default async function work({ module, name, task }: Record<string, string>): Promise<object> {
  try {
    return { value: await (await import(new URL(`${module}.js`, pathToFileURL(OPTIONS.filename)).href))[name](task) };
  } catch (error) {
    if (error instanceof TagloomError) return { kind: error.kind, message: error.message };
    throw error;
  }
}
