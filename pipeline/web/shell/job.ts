import type { InputOf } from "../../server/workbench/calls.js";
import type { Job } from "../../server/workbench/jobs.js";
import { Cell } from "./cell.js";
import { notifyFailure } from "./notices.js";
import { refreshStatus, status } from "./project.js";
import { call } from "./server.js";

/** The run that this window shows. */
export const job = new Cell<Job | undefined>(undefined);

let following: Promise<boolean> | undefined;

/** The server answers each request as soon as there is a new step, which no proxy can hold back. */
async function showSteps(): Promise<boolean> {
  try {
    let latest: Job | undefined;
    do {
      latest = (await call("job", { stepsSeen: latest?.steps.length })).value;
      if (!latest?.isRunning) await refreshStatus();
      job.set(latest);
    } while (latest?.isRunning);
    return latest?.report !== undefined;
  } catch (error) {
    job.set(undefined);
    notifyFailure(error);
    return false;
  } finally {
    following = undefined;
  }
}

function follow(): Promise<boolean> {
  following ??= showSteps();
  return following;
}

// A run goes on through a reload, and may have begun in another window.
status.listen(() => status.value.value?.isRunning && follow());

/** Starts a run, shows its progress, and tells whether it succeeded. */
export function startRun(input: InputOf<"run"> = {}): Promise<boolean> {
  return call("run", input).then(follow, (error) => {
    notifyFailure(error);
    return false;
  });
}
