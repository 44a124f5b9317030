import { OPERATIONS, type OperationInput, type OperationName, type OperationOutput } from "../../actions/operations.js";
import { obtain } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { checked } from "../../ranges.js";
import { releaseClaimsOfThread } from "../../store/folder/lock.js";
import { Thread } from "../../threads.js";
import { refusal } from "../failures.js";
import { type Move, movedIri } from "../rebase.js";
import { graphsOf, projectAt, type Snapshot } from "../snapshot.js";
import { shownSnapshot, type View, workingSnapshot } from "../views.js";

interface OperationTask {
  snapshot: Snapshot;
  name: OperationName;
  input: unknown;
  agent?: string;
  /** The paths of uploaded files, by id. */
  uploads?: ReadonlyMap<string, string>;
}

type OperationThread = Thread<{ perform: typeof perform }>;

/** Runs in a worker. */
export function perform({ snapshot, name, input, agent, uploads }: OperationTask): Promise<unknown> {
  function uploaded(id: string): string {
    const path = uploads?.get(id);
    if (!path) throw new TagloomError("not-found", "The server no longer has this file. Add it again.");
    return path;
  }
  return OPERATIONS[name].run(input, { view: graphsOf(snapshot), project: projectAt(snapshot), agent, uploaded });
}

function rebaseJson<Value>(value: Value, move: Move): Value {
  if (move.from === move.to) return value;
  return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === "string" ? movedIri(part, move) : part));
}

export interface CallOptions extends Pick<OperationTask, "agent" | "uploads"> {
  /** For an operation that runs alone. */
  onStep?(step: string): void;
  /** Stops the lane's thread. */
  signal?: AbortSignal;
}

/** Runs the operations away from the thread that answers requests. The public's threads never hold a private graph. */
export class ActionThreads {
  readonly #threads = new Map<string | symbol, OperationThread>();

  constructor(private readonly folder: string) {}

  async call<Name extends OperationName>(
    view: View,
    name: Name,
    given: OperationInput<Name>,
    { onStep, signal, ...means }: CallOptions = {},
  ): Promise<OperationOutput<Name>> {
    const { access, input, lane, showsGraphs } = OPERATIONS[name];
    if (access !== "public" && view.viewer !== "owner") throw refusal(401, "Only the owner may do this.");
    const snapshot = await (showsGraphs ? shownSnapshot : workingSnapshot)(view);
    const task = { name, input: checked(input, given), snapshot, ...means };
    signal?.throwIfAborted();
    const key = lane === "alone" ? Symbol() : `${view.viewer} ${lane}`;
    const thread = obtain(this.#threads, key, () => new Thread("server/api/action-threads", onStep));
    const stop = () => thread.stop();
    signal?.addEventListener("abort", stop);
    try {
      return (await thread.run("perform", task)) as OperationOutput<Name>;
    } finally {
      signal?.removeEventListener("abort", stop);
      if (lane === "alone") await this.#end(key, thread);
    }
  }

  /** For a client that knows the shown IRIs, where an operation knows the stored ones. */
  async callWithShownIris<Name extends OperationName>(
    view: View,
    name: Name,
    given: OperationInput<Name>,
  ): Promise<OperationOutput<Name>> {
    const { move } = view;
    return rebaseJson(await this.call(view, name, rebaseJson(given, { ...move, from: move.to, to: move.from })), move);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads].map(([key, thread]) => this.#end(key, thread)));
  }

  async #end(key: string | symbol, thread: OperationThread): Promise<void> {
    this.#threads.delete(key);
    await thread.stop();
    if (thread.id) await releaseClaimsOfThread(this.folder, thread.id);
  }
}
