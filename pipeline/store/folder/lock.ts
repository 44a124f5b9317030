import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { mkdir, readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { codeOf, TagloomError } from "../../errors.js";

const HEARTBEAT_MS = 10_000;

/** Longer than any stage computes without a pause. It settles claims whose process cannot be looked up. */
const SILENCE_LIMIT_MS = 10 * 60_000;

const CLAIM_NAME = /^(\d+)_(.*)_[0-9a-f-]{36}$/;
const thisHost = (): string => encodeURIComponent(hostname());

async function isRunning(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
  // A killed process that nobody has waited for still takes signals. Linux shows it in state Z.
  return !/\) Z [^)]*$/.test(await readFile(`/proc/${pid}/stat`, "utf8").catch(() => ""));
}

/** The holder of a claim, or undefined after clearing a claim that its holder left behind. */
async function holderOf(folder: string, claim: string): Promise<string | undefined> {
  const [, pid, host] = CLAIM_NAME.exec(claim) ?? [];
  const status = await stat(join(folder, claim)).catch(() => undefined);
  if (!pid || !status) return undefined;
  const silence = Date.now() - status.mtimeMs;
  // A container gives each start the same process number.
  const predatesUs = Number(pid) === process.pid && silence > process.uptime() * 1000;
  const dead = host === thisHost() && (predatesUs || !(await isRunning(Number(pid))));
  if (!dead && silence < SILENCE_LIMIT_MS) return `process ${pid} on ${decodeURIComponent(host)}`;
  await rm(join(folder, claim), { force: true });
  return undefined;
}

/**
 * Takes the project's write lock and gives the function that releases it. Each contender files a claim and goes on
 * only if it then sees no other, so clearing a dead process's claim can never remove a live one.
 */
export async function lockProject(
  project: string,
  waitMs: number,
  onWait: (holder: string) => void,
): Promise<() => Promise<void>> {
  const folder = join(project, "locks");
  const ours = `${process.pid}_${thisHost()}_${randomUUID()}`;
  const path = join(folder, ours);
  const deadline = Date.now() + waitMs;
  for (let attempt = 0; ; attempt++) {
    await mkdir(folder, { recursive: true });
    writeFileSync(path, `${threadId}`);
    const others = (await readdir(folder)).filter((claim) => claim !== ours);
    const holder = (await Promise.all(others.map((claim) => holderOf(folder, claim)))).find(Boolean);
    if (!holder) break;
    await rm(path, { force: true });
    if (Date.now() > deadline) {
      throw new TagloomError("busy", `${project} is being changed by ${holder}. Try again when it has finished.`);
    }
    if (attempt === 10) onWait(holder);
    await sleep(10 + Math.random() * 60);
  }
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  return async () => {
    clearInterval(heartbeat);
    await rm(path, { force: true });
  };
}

/** Clears what a thread of this process still claimed when it was stopped. */
export async function releaseClaimsOfThread(project: string, stopped: number): Promise<void> {
  const folder = join(project, "locks");
  for (const claim of await readdir(folder).catch(() => [])) {
    if (!claim.startsWith(`${process.pid}_${thisHost()}_`)) continue;
    const holder = await readFile(join(folder, claim), "utf8").catch(() => undefined);
    if (holder === `${stopped}`) await rm(join(folder, claim), { force: true });
  }
}
