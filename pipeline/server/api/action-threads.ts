import { obtain } from "../../collections.js";
import { type Move, movedIri } from "../rebase.js";
import { snapshotOf } from "../snapshot.js";
import { Thread } from "../threads.js";
import { perView, type View } from "../views.js";
import type { Actions } from "./worker.js";

type Arguments<Name extends keyof Actions> = Parameters<Actions[Name]> extends [unknown, ...infer Rest] ? Rest : never;

const workingSnapshot = perView((view) => snapshotOf(view, view.working));

function rebaseJson<Value>(value: Value, move: Move): Value {
  if (move.from === move.to) return value;
  return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === "string" ? movedIri(part, move) : part));
}

/** Runs an action, which knows the stored IRIs, for a client that knows the shown ones. */
export async function withShownIris<Input, Output>(
  { move }: View,
  input: Input,
  action: (stored: Input) => Promise<Output>,
): Promise<Output> {
  const back = { ...move, from: move.to, to: move.from };
  return rebaseJson(await action(rebaseJson(input, back)), move);
}

/** Runs the actions that train or index on first use, away from the thread that answers requests. */
export class ActionThreads {
  readonly #threads = new Map<string, Thread>();

  async call<Name extends keyof Actions>(
    view: View,
    name: Name,
    ...given: Arguments<Name>
  ): Promise<Awaited<ReturnType<Actions[Name]>>> {
    // Suggesting trains for seconds, and a search should not wait for that.
    const lane = `${view.viewer} ${name.startsWith("suggest")}`;
    const thread = obtain(this.#threads, lane, () => new Thread("api/worker"));
    const snapshot = await workingSnapshot(view);
    return withShownIris(view, given, (args) =>
      thread.run<Awaited<ReturnType<Actions[Name]>>>("call", { snapshot, name, args }),
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads.values()].map((thread) => thread.stop()));
  }
}
