import { fork } from "node:child_process";
import { type ErrorKind, TagloomError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import type { TASKS } from "./tasks.js";

type Tasks = typeof TASKS;

export type TaskMessage = { step: string } | { result: unknown } | { failure: string; kind?: ErrorKind };

/** An upload's folder means nothing to the user, who knows the file by its name. */
export const withoutUploadFolders = (text: string): string =>
  text.replace(/(?:[A-Z]:)?[^\s"(]*tagloom-uploads-\w+[/\\][\da-f-]{36}[/\\]/g, "");

/**
 * Runs a task in a process of its own. Unlike a thread, that can run out of memory, or be stopped while it holds the
 * project's lock, and leave the server well.
 */
export function inBackground<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>,
  { onStep, signal }: { onStep?(step: string): void; signal?: AbortSignal } = {},
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return new Promise((resolve, reject) => {
    const child = fork(packageFile("dist/server/workbench/task-process.js"), {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      signal,
    });
    child.on("message", (message: TaskMessage) => {
      if ("step" in message) onStep?.(withoutUploadFolders(message.step));
      else if ("result" in message) resolve(message.result as Awaited<ReturnType<Tasks[Name]>>);
      else reject(new TagloomError(message.kind ?? "project", withoutUploadFolders(message.failure)));
    });
    child.on("error", reject);
    child.on("close", (code, cause) =>
      reject(new TagloomError("project", `The work ended early (${cause ?? code}). It may have run out of memory.`)),
    );
    child.send({ name, input });
  });
}
