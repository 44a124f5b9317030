import type * as Table from "../../actions/operations.js";
import { OPERATIONS } from "../../actions/operations.js";
import { messageOf, TagloomError } from "../../errors.js";
import { checked } from "../../ranges.js";
import type { ActionThreads, CallOptions } from "../api/action-threads.js";
import type { View } from "../views.js";
import type { Jobs } from "./jobs.js";
import type { Uploads } from "./uploads.js";

interface Bench {
  view(): Promise<View>;
  threads: ActionThreads;
  jobs: Jobs;
  uploads: Uploads;
}

/** An upload's folder means nothing to the user, who knows the file by its name. */
const withoutUploadFolders = (text: string): string =>
  text.replace(/(?:[A-Z]:)?[^\s"(]*tagloom-uploads-\w+[/\\][\da-f-]{36}[/\\]/g, "");

async function withUploads<Name extends Table.OperationName>(
  { view, threads, uploads }: Bench,
  name: Name,
  input: Table.OperationInput<Name>,
  { onStep, signal }: CallOptions = {},
): Promise<Table.OperationOutput<Name>> {
  const options = { uploads: uploads.paths, signal, onStep: (step: string) => onStep?.(withoutUploadFolders(step)) };
  try {
    const value = JSON.stringify(await threads.call(await view(), name, input, options));
    return JSON.parse(value, (_key, part) => (typeof part === "string" ? withoutUploadFolders(part) : part));
  } catch (error) {
    if (error instanceof Error && !signal?.aborted) error.message = withoutUploadFolders(messageOf(error));
    throw error;
  }
}

async function run(
  input: Table.OperationInput<"run">,
  bench: Bench,
  options: CallOptions,
): Promise<Table.OperationOutput<"run">> {
  const lastChange = async () => (await bench.view()).working.fingerprint({ reads: ["changes"] });
  const before = await lastChange();
  const report = await withUploads(bench, "run", input, options).catch(async (error) => {
    if (!options.signal?.aborted) throw error;
    // A run commits once, at its end, so it was either saved whole or not at all.
    if ((await lastChange()) === before) throw new Error("It was cancelled. The project is as it was.");
    return { wasIdle: false, notes: ["It had finished before it could be cancelled."] };
  });
  await Promise.all((input.files ?? []).map(({ upload }) => bench.uploads.discard(upload)));
  return report;
}

/** The calls that involve the server's uploads or its one job. Any other is a row of the table, as it stands. */
const OWN_CALLS = {
  status: async (input: Table.OperationInput<"status">, { view, threads, jobs }: Bench) => ({
    isRunning: jobs.isRunning,
    ...(await threads.call(await view(), "status", input)),
  }),
  preview: (input: Table.OperationInput<"preview">, bench: Bench) => withUploads(bench, "preview", input),
  run(input: Table.OperationInput<"run">, bench: Bench): void {
    checked(OPERATIONS.run.input, input);
    bench.jobs.start((options) => run(input, bench, options));
  },
  job: (input: { stepsSeen?: number }, { jobs }: Bench) => jobs.after(input?.stepsSeen),
  cancel: (_: object, { jobs }: Bench) => jobs.cancel(),
};

type Own = typeof OWN_CALLS;
export type CallName = Table.OperationName | keyof Own;
export type InputOf<Name extends CallName> = Name extends keyof Own
  ? Parameters<Own[Name]>[0]
  : Table.OperationInput<Name & Table.OperationName>;
export type OutputOf<Name extends CallName> = Name extends keyof Own
  ? Awaited<ReturnType<Own[Name]>>
  : Table.OperationOutput<Name & Table.OperationName>;

export interface Reply<Value> {
  value: Value;
  /** The project's revision once the call was done. */
  revision: number;
}

export async function answer(bench: Bench, name: string, input: unknown): Promise<Reply<unknown>> {
  const isOwn = Object.hasOwn(OWN_CALLS, name);
  if (!isOwn && !Object.hasOwn(OPERATIONS, name)) {
    throw new TagloomError("not-found", `The workbench has no call named "${name}".`);
  }
  const view = await bench.view();
  const value = await (isOwn
    ? OWN_CALLS[name as keyof Own](input as never, bench)
    : bench.threads.call(view, name as Table.OperationName, input as never, { uploads: bench.uploads.paths }));
  return { value, revision: (name === "status" ? view : await bench.view()).working.manifest.revision };
}
