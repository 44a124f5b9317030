import { Thread } from "../threads.js";
import { sweepBlock } from "./cvb0.js";
import { type Layout, sharedIntegers } from "./layout.js";

/*
 * Time passes in steps, one for each phase of a sweep. In a step every word shard's block is swept once, by whichever
 * thread claims it first. So the result does not depend on the threads, and nobody waits for a worker to start.
 */

/** The last step that may begin, or `STOP`. */
const OPEN_STEP = 0;
/** How many blocks of the open step are done. */
const DONE = 1;
/** From here on, the last step claimed for each word shard. */
const CLAIMS = 2;
const STOP = -1;
/** A block takes well under a millisecond on most corpora, which is about what waking a sleeping thread costs. */
const SPINS = 20_000;
/**
 * On a busy machine, waiting for a worker that has lost its core costs more than its help saves. Steps are offered to
 * workers only while they have lost less than this, which covers their warm-up, plus a small share of the time worked.
 */
const PATIENCE_MS = 50;
const PATIENCE_SHARE = 0.03;

/** The first sweeps choose among the optima, which long steps would disturb. Should those never settle, short ones follow. */
const [FIRST_LONG, LAST_LONG] = [5, 100];
const LONG_STRIDE = 1.6;

export interface Assignment {
  layout: Layout;
  control: Int32Array;
  /** The word shard to try first, so that its counts stay in one core's cache. */
  home: number;
}

/** Sweeps until less than `settledMass` moves in one sweep, or `iterations` times. */
export async function runSweeps(
  layout: Layout,
  { iterations, settledMass, threads }: { iterations: number; settledMass: number; threads: number },
): Promise<{ sweeps: number; converged: boolean }> {
  const own: Assignment = { layout, control: sharedIntegers(CLAIMS + layout.shards), home: 0 };
  const workers = Array.from({ length: threads - 1 }, (_, index) => {
    const thread = new Thread<{ followSteps: typeof followSteps }>("topics/sweeps");
    // The leader needs no help, and stops a worker that is still starting.
    thread.run("followSteps", { ...own, home: Math.floor(((index + 1) * layout.shards) / threads) }).catch(() => {});
    return thread;
  });

  const totals = layout.totals[0].slice();
  const leadStep = leader(own);
  let sweeps = 0;
  let converged = false;
  while (sweeps < iterations && !converged) {
    layout.moved.fill(0);
    layout.stride[0] = settledMass > 0 && sweeps >= FIRST_LONG && sweeps < LAST_LONG ? LONG_STRIDE : 1;
    for (let phase = 0; phase < layout.shards; phase++) {
      leadStep(sweeps * layout.shards + phase + 1);
      mergeTotals(totals, layout.totals);
    }
    sweeps++;
    converged = layout.moved.reduce((sum, mass) => sum + mass) < settledMass;
  }

  openStep(own.control, STOP);
  await Promise.all(workers.map((worker) => worker.stop()));
  return { sweeps, converged };
}

/** A worker's whole life. */
export function followSteps(assignment: Assignment): void {
  let step = waitForChange(assignment.control, OPEN_STEP, 0);
  while (step !== STOP) {
    claimBlocks(assignment, step);
    step = waitForChange(assignment.control, OPEN_STEP, step);
  }
}

/** Gives the function with which the calling thread sees a step through. */
function leader(assignment: Assignment): (step: number) => void {
  const { control, layout } = assignment;
  let patience = PATIENCE_MS;
  // The quickest block, since a slow one mostly measures how long this thread itself was without a core.
  let blockTime = PATIENCE_MS;
  return (step) => {
    Atomics.store(control, DONE, 0);
    if (patience > 0) openStep(control, step);
    const start = performance.now();
    const swept = claimBlocks(assignment, step);
    const end = performance.now();
    let done = Atomics.load(control, DONE);
    while (done < layout.shards) done = waitForChange(control, DONE, done);
    if (swept > 0) blockTime = Math.min(blockTime, (end - start) / swept);
    const saved = (layout.shards - swept) * blockTime - (performance.now() - end);
    patience += saved + PATIENCE_SHARE * swept * blockTime;
  };
}

function openStep(control: Int32Array, step: number): void {
  Atomics.store(control, OPEN_STEP, step);
  Atomics.notify(control, OPEN_STEP);
}

/** Sweeps the step's unclaimed blocks, and returns how many there were. */
function claimBlocks({ layout, control, home }: Assignment, step: number): number {
  let swept = 0;
  for (let offset = 0; offset < layout.shards; offset++) {
    const wordShard = (home + offset) % layout.shards;
    if (Atomics.compareExchange(control, CLAIMS + wordShard, step - 1, step) !== step - 1) continue;
    sweepBlock(layout, wordShard, (step - 1) % layout.shards);
    Atomics.add(control, DONE, 1);
    Atomics.notify(control, DONE);
    swept++;
  }
  return swept;
}

function waitForChange(control: Int32Array, index: number, old: number): number {
  for (let spins = 0; Atomics.load(control, index) === old; spins++) {
    if (spins >= SPINS) Atomics.wait(control, index, old);
  }
  return Atomics.load(control, index);
}

/** Adds up what each shard has changed in its copy of the topics' sizes, and hands the sum back to all. */
function mergeTotals(totals: Float64Array, copies: Float64Array[]): void {
  for (let label = 0; label < totals.length; label++) {
    let change = 0;
    for (let shard = 0; shard < copies.length; shard++) change += copies[shard][label] - totals[label];
    totals[label] += change;
  }
  for (const copy of copies) copy.set(totals);
}
