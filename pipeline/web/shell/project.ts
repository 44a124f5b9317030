import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import type { CallName, InputOf, OutputOf } from "../../server/workbench/calls.js";
import { Cell, useCell } from "./cell.js";
import { call } from "./server.js";

export interface Fetched<Value> {
  /** The last answer, which stays while the next one is on its way. */
  value?: Value;
  /** The project's revision when the server began on that answer. */
  revision?: number;
  error?: string;
  isLoading: boolean;
  retry(): void;
}

const POLL_MS = 3000;

/** Calls whose answers do not depend on the project. */
const UNAFFECTED = new Set<CallName>(["preview", "savedQueries"]);

/** Every view loads again when this changes. */
const revision = new Cell(0);

export const status = new Cell<Fetched<OutputOf<"status">>>({ isLoading: true, retry: refreshStatus });

export async function refreshStatus(): Promise<void> {
  const known = revision.value;
  try {
    const reply = await call("status", {});
    if (revision.value !== known) return;
    revision.set(reply.revision);
    const isSame = !status.value.error && JSON.stringify(reply.value) === JSON.stringify(status.value.value);
    if (!isSame) status.set({ ...reply, isLoading: false, retry: refreshStatus });
  } catch (error) {
    status.set({ ...status.value, isLoading: false, error: messageOf(error) });
  }
}

/** Notices what the command line and other windows change. */
export function watchProject(): void {
  const refreshIfSeen = () => document.hidden || refreshStatus();
  refreshStatus();
  setInterval(refreshIfSeen, POLL_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Waits for the changes that have been sent, and for what their senders do next. */
export const afterChanges = (): Promise<unknown> =>
  lastChange.then(() => new Promise((resolve) => setTimeout(resolve)));

/** Sends changes one at a time, so that they land in the order in which they were made. */
export function change<Name extends CallName>(name: Name, input: InputOf<Name>) {
  const sent = lastChange.then(() => call(name, input));
  const done: Promise<unknown> = sent.then(
    // Views load again after the last of a row of changes, so that no change waits behind a new ranking.
    (reply) => lastChange === done && revision.set(reply.revision),
    refreshStatus,
  );
  lastChange = done;
  return sent;
}

/** The last request of each name. Views that ask the same at one revision, such as for the tree, share the answer. */
const lastAsked = new Map<CallName, { wanted: string; reply: Promise<unknown> }>();

function sharedCall<Name extends CallName>(name: Name, input: InputOf<Name>, wanted: string) {
  if (lastAsked.get(name)?.wanted !== wanted) {
    const reply = call(name, input);
    lastAsked.set(name, { wanted, reply });
    reply.catch(() => lastAsked.delete(name));
  }
  return lastAsked.get(name)?.reply as ReturnType<typeof call<Name>>;
}

/**
 * Keeps an answer true to its input and to the project. One request is out at a time, however fast either changes.
 * Nothing is asked while the input is undefined.
 */
export function useCall<Name extends CallName>(name: Name, input?: InputOf<Name>): Fetched<OutputOf<Name>> {
  const [attempt, setAttempt] = useState(0);
  const current = useCell(revision);
  const wanted = JSON.stringify([name, input, UNAFFECTED.has(name) || current, attempt]);
  const [answer, setAnswer] = useState<Partial<Fetched<OutputOf<Name>>> & { to?: string }>({});
  const isOut = useRef(false);
  const load = async (given: InputOf<Name>) => {
    isOut.current = true;
    const asked = revision.value;
    const outcome = await sharedCall(name, given, wanted).then(
      ({ value }) => ({ value, revision: asked }),
      (error) => ({ error: messageOf(error) }),
    );
    isOut.current = false;
    setAnswer({ ...outcome, to: wanted });
  };
  useLayoutEffect(() => {
    if (input && answer.to !== wanted && !isOut.current) load(input);
  });
  return { ...(input && answer), isLoading: answer.to !== wanted, retry: () => setAttempt(attempt + 1) };
}
