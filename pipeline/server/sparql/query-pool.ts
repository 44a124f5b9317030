import { TagloomError } from "../../errors.js";
import { memoryFor } from "../../store/sparql/engine.js";
import { requireRoomInQueue, Thread } from "../../threads.js";
import { shownSnapshot, type View, type Viewer, type ViewSnapshot } from "../views.js";
import type { ProtocolAnswer, QueryRequest } from "./worker.js";

/** The owner's workers and the public's are apart: the public's never hold a private graph, nor delay the owner. */
export type QueryPools = Record<Viewer, QueryPool>;

/** Oxigraph cannot be interrupted, so stopping a query ends its thread. */
type QueryWorker = Thread<typeof import("./worker.js")>;

export interface QueryLimits {
  timeoutSeconds: number;
  maxResultBytes: number;
  /** The only hosts that SERVICE may reach. */
  allowedHosts: string[];
}

interface QueryJob {
  request: QueryRequest;
  /** The oldest view that may answer it. */
  serial: number;
  isAbandoned(): boolean;
  resolve(answer: ProtocolAnswer): void;
  reject(error: unknown): void;
  /** When it began to wait and, once it has a worker, to run. */
  since: number;
  /** The process's memory when the job was first seen running. */
  memory?: number;
}

const WATCH_MS = 100;

/** A query that has run this long is no longer a quick one. */
const SLOW_MS = 1500;

const MAX_QUERY_MEMORY = 2 ** 30;

const memoryOf = ({ manifest }: ViewSnapshot): number => memoryFor(Object.values(manifest.graphs));

/** Each worker holds its own copy of the view, so a large view gets fewer, and each only once a query waits for it. */
const isLarge = (snapshot: ViewSnapshot): boolean => memoryOf(snapshot) > 4e8;

/** Runs queries in workers. A query waits only for a worker that is free and has its view, or a newer one, loaded. */
export class QueryPool {
  readonly #workers: QueryWorker[] = [];
  /** The view that each holds. */
  readonly #loaded = new Map<QueryWorker, ViewSnapshot>();
  readonly #running = new Map<QueryWorker, QueryJob>();
  #waiting: QueryJob[] = [];
  #loading?: QueryWorker;
  #snapshot?: ViewSnapshot;
  #watch?: NodeJS.Timeout;

  constructor(private readonly limits: QueryLimits) {}

  /** Starts loading a view, ahead of its first query. */
  async prepare(view: View): Promise<void> {
    const snapshot = await shownSnapshot(view);
    // A request that began before a commit may arrive after one that began later.
    if (this.#snapshot && snapshot.serial <= this.#snapshot.serial) return;
    this.#snapshot = snapshot;
    while (this.#workers.length < (isLarge(snapshot) ? 2 : 3)) this.#workers.push(new Thread("server/sparql/worker"));
    this.#dispatch();
  }

  async answer(view: View, request: QueryRequest, isAbandoned: () => boolean): Promise<ProtocolAnswer> {
    await this.prepare(view);
    requireRoomInQueue(this.#waiting.length);
    this.#watch ??= setInterval(() => this.#enforceLimits(), WATCH_MS).unref();
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, serial: view.serial, isAbandoned, resolve, reject, since: performance.now() });
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#watch);
    this.#fail(new TagloomError("busy", "The server is stopping."));
    await Promise.all(this.#workers.splice(0).map((worker) => worker.stop()));
  }

  #stop(worker: QueryWorker): Promise<void> {
    this.#loaded.delete(worker);
    return worker.stop();
  }

  #fail(error: unknown): void {
    this.#snapshot = undefined;
    for (const job of this.#waiting.splice(0)) job.reject(error);
  }

  #dispatch(): void {
    const snapshot = this.#snapshot;
    if (!snapshot) return;
    for (const worker of this.#workers) {
      if (this.#running.has(worker) || worker === this.#loading) continue;
      const wanted = this.#waiting[0]?.serial ?? snapshot.serial;
      if ((this.#loaded.get(worker)?.serial ?? 0) >= wanted) this.#run(worker);
      // One at a time, so that the first is ready soonest.
      else if (!this.#loading && (!isLarge(snapshot) || this.#waiting.length > 0)) this.#load(worker, snapshot);
    }
  }

  async #load(worker: QueryWorker, snapshot: ViewSnapshot): Promise<void> {
    this.#loading = worker;
    try {
      await worker.run("load", snapshot);
      this.#loaded.set(worker, snapshot);
    } catch (error) {
      if (snapshot === this.#snapshot) this.#fail(error);
      await this.#stop(worker);
    }
    this.#loading = undefined;
    this.#dispatch();
  }

  async #run(worker: QueryWorker): Promise<void> {
    const job = this.#waiting.shift();
    if (!job) return;
    job.since = performance.now();
    this.#running.set(worker, job);
    const { allowedHosts, maxResultBytes } = this.limits;
    try {
      job.resolve(await worker.run("answer", { ...job.request, allowedHosts, maxResultBytes }));
    } catch (error) {
      job.reject(error);
      // After any other failure, the store may be broken or hold memory that it never gives back.
      if (!(error instanceof TagloomError) || error.kind === "limit") await this.#stop(worker);
    }
    this.#running.delete(worker);
    this.#dispatch();
  }

  #enforceLimits(): void {
    const now = performance.now();
    for (const job of this.#waiting) if (job.isAbandoned()) job.reject(new TagloomError("busy", "The client left."));
    this.#waiting = this.#waiting.filter((job) => !job.isAbandoned());
    // The newest query comes first: it gives way to older ones, and is the likeliest cause of a rise in memory.
    for (const [worker, job] of [...this.#running].reverse()) {
      const snapshot = this.#loaded.get(worker);
      const error = snapshot && this.#reasonToStop(job, now, snapshot);
      if (!error) continue;
      job.reject(error);
      this.#stop(worker);
      return;
    }
  }

  #reasonToStop(job: QueryJob, now: number, snapshot: ViewSnapshot): TagloomError | undefined {
    const { timeoutSeconds } = this.limits;
    const isSlow = ({ since }: QueryJob) => now - since > SLOW_MS;
    if (now - job.since > timeoutSeconds * 1000) {
      return new TagloomError("limit", `The query was stopped at the server's time limit of ${timeoutSeconds} s.`);
    }
    // Threads share one figure for memory. The allowance covers graphs that are loaded meanwhile.
    const memory = process.memoryUsage.rss();
    job.memory ??= memory;
    if (memory - job.memory > MAX_QUERY_MEMORY + 2 * memoryOf(snapshot)) {
      return new TagloomError(
        "limit",
        "The query was stopped at the server's memory limit. Narrow it, or add a LIMIT.",
      );
    }
    if (!isSlow(job)) return undefined;
    const isJammed = [...this.#running.values()].filter(isSlow).length === this.#workers.length && this.#waiting.length;
    if (!isJammed && !job.isAbandoned()) return undefined;
    return new TagloomError("busy", "Too many slow queries are running, so this one was stopped. Try again.");
  }
}
