import { groupBy } from "../collections.js";
import type { Readable } from "../store/graphs.js";
import { type DecisionRow, decisions } from "./decisions.js";

/** The standing decisions of one command. */
export interface DecidedBatch {
  size: number;
  first: DecisionRow[];
}

export interface DecisionHistory {
  counts: Record<"all" | "agents" | "orphaned", number>;
  /** The latest first. */
  batches: DecidedBatch[];
  hasMore: boolean;
}

const LISTED_OF_BATCH = 50;

/** The latest `top` batches. An orphan stands alone, since the rest of its batch may be in effect. */
export async function history(
  project: Readable,
  { top, only }: { top: number; only?: "agents" | "orphaned" },
): Promise<DecisionHistory> {
  const all = await decisions(project);
  const lists = { all, agents: all.filter(({ agent }) => agent), orphaned: all.filter(({ orphaned }) => orphaned) };
  const groups = [...groupBy(lists[only ?? "all"], ({ id, batch }) => (only === "orphaned" ? id : batch)).values()];
  return {
    counts: { all: all.length, agents: lists.agents.length, orphaned: lists.orphaned.length },
    batches: groups
      .slice(-top)
      .reverse()
      .map((rows) => ({ size: rows.length, first: rows.slice(0, LISTED_OF_BATCH) })),
    hasMore: groups.length > top,
  };
}
