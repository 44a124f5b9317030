import type { GraphWriter } from "../../rdf/graph-writer.js";
import type { Audience } from "../../store/folder/manifest.js";
import type { Graphs, Inputs } from "../../store/graphs.js";
import type { Settings } from "../../store/settings.js";

export interface StageContext {
  /** Only the graphs and settings that the stage declared. */
  graphs: Graphs;
  /** The writer of one of the stage's graphs. A graph that gets no triple is removed. */
  output(name: string): GraphWriter;
  /**
   * Writes each item to the graphs that `writes` names. `keyOf` gives all that is written of an item, so that in a long
   * list only the changes cost time.
   */
  outputEach<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    writes: Record<string, (graph: GraphWriter, item: Item) => void>,
  ): void;
  /** A line for the summary of `run`, which is repeated while the stage is skipped. */
  note(text: string): void;
}

/** Heavy work that ends in the persisted cache, and needs fewer inputs than its stage, so that it can start sooner. */
export interface Preparation extends Inputs {
  /** The name under which it is remembered, with these inputs. */
  name: string;
  /** Asked before a thread is started for it. */
  isWanted?(graphs: Graphs): Promise<boolean>;
  /** Runs first, on the main thread. For work with code that this thread loads anyway. */
  setUp?(graphs: Graphs): Promise<unknown>;
  fillCache(graphs: Graphs): Promise<unknown>;
}

/** A stage's file is loaded by every command, so it imports its heavy work inside `compute`. */
export interface Stage extends Inputs {
  name: string;
  /** What it is doing, for progress: "Merging spellings". */
  title: string;
  /**
   * "every-change" stages are cheap, and keep the effective view true after each import and decision.
   * "run" stages wait for `run`. "asked" stages run for their own command, and are dropped once out of date.
   */
  when: "every-change" | "run" | "asked";
  /** A stage that the settings turn off leaves no graphs and no trace. */
  isOn?(settings: Settings): boolean;
  writes: Record<string, Audience>;
  /** Source graphs that it reads and adds to, such as the register. They change only if it calls `output`. */
  keeps?: Record<string, Audience>;
  /** What another thread may do for it while earlier stages run. */
  preparations?: Preparation[];
  /** Does early, and remembers, a part of the work that the stage before it does not bear on, in place of a wait. */
  meanwhile?(graphs: Graphs): Promise<unknown>;
  compute(context: StageContext): Promise<void>;
}
