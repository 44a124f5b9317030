import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import type { Manifest } from "../../store/folder/manifest.js";
import { covers, Graphs } from "../../store/graphs.js";
import { Project } from "../../store/project.js";
import type { Thread } from "../../threads.js";
import { inputsOf, isUpToDate } from "./plan.js";
import type { Preparation, Stage } from "./stage.js";
import { STAGES } from "./stage-list.js";

/** Under this many triples, about 2,000 APIs, there is too little work to start a thread and warm it up for. */
const LEAST_CATALOGUE = 15_000;

const isWorthAThread = (graphs: Graphs): boolean =>
  graphs.unsaved.size === 0 &&
  availableParallelism() > 1 &&
  graphs.entries("catalogue").reduce((sum, { triples }) => sum + triples, 0) >= LEAST_CATALOGUE;

const PREPARATIONS = STAGES.flatMap(({ preparations = [] }) => preparations);

/** Fills the cache for later stages from another thread. What it fails to put there, a stage computes as usual. */
export class HeadStart {
  #thread?: Thread<{ prepare: typeof prepare }>;
  readonly #started = new Map<Preparation, Promise<void>>();

  /** Starts each preparation whose inputs none of the stages still to run will change. */
  async begin(toRun: Stage[], graphs: Graphs): Promise<void> {
    const unsettled = toRun.flatMap(({ writes }) => Object.keys(writes));
    const isSettled = (pattern: string) => !unsettled.some((name) => covers(pattern, name));
    const wanted = toRun.slice(1).filter((stage) => stage.preparations && !isUpToDate(stage, graphs));
    for (const preparation of wanted.flatMap(({ preparations = [] }) => preparations)) {
      if (this.#started.has(preparation) || !preparation.reads.every(isSettled)) continue;
      if (isWorthAThread(graphs) && !graphs.hasSaved(preparation.name, preparation))
        await this.#start(preparation, graphs);
    }
  }

  /** Waits for the first stage's preparations. While the last of several is under way, later stages get ahead. */
  async waitFor([{ preparations = [] }, ...later]: Stage[], graphs: Graphs): Promise<void> {
    const started = preparations.flatMap((preparation) => this.#started.get(preparation) ?? []);
    await Promise.all(started.slice(0, -1));
    if (started.length > 1) for (const stage of later) await stage.meanwhile?.(graphs.restrictedTo(inputsOf(stage)));
    await Promise.all(started);
    // The worker ends while this thread goes on. `stop` waits for that.
    if ([...this.#started.keys()].every((each) => preparations.includes(each))) void this.stop();
  }

  async stop(): Promise<void> {
    await this.#thread?.stop();
  }

  async #start(preparation: Preparation, graphs: Graphs): Promise<void> {
    const inputs = graphs.restrictedTo(preparation);
    if ((await preparation.isWanted?.(inputs)) === false) return;
    const { Thread } = await import("../../threads.js");
    // No task must wait for the main thread, which is busy, to hand it over.
    this.#thread ??= new Thread("stages/runner/head-start", undefined, { concurrentTasksPerWorker: 4 });
    // The worker loads its code while this thread sets up.
    this.#thread.run("prepare", undefined).catch(() => {});
    await preparation.setUp?.(inputs);
    const task = { folder: dirname(graphs.services.files.folder), manifest: graphs.manifest, name: preparation.name };
    this.#started.set(
      preparation,
      this.#thread.run("prepare", task).catch(() => {}),
    );
  }
}

let project: Project | undefined;

/** Runs in the worker, which serves one run. A draft's graphs are on disk before it is committed. */
export async function prepare(task?: { folder: string; manifest: Manifest; name: string }): Promise<void> {
  if (!task) return;
  project ??= new Project(task.folder);
  await PREPARATIONS.find(({ name }) => name === task.name)?.fillCache(new Graphs(project.services, task.manifest));
}
