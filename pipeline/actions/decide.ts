import type { Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { invalidateDecisions, readDecisions } from "../graphs/decisions.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Draft } from "../store/draft.js";
import type { Project } from "../store/project.js";
import { atPlaces, Batch, type DecideOptions, type DecideReport, inBatch } from "./batch.js";
import { type DecisionRow, rowOf } from "./decisions.js";

export type { DecideOptions, DecideReport };

/** Like `decide`, inside a change that has begun. */
export async function decideIn(
  draft: Draft,
  rulings: readonly Ruling[],
  options: DecideOptions = {},
): Promise<DecideReport> {
  const batch = await Batch.open(draft, options);
  atPlaces(rulings, options.places, (ruling) => batch.add(ruling));
  return batch.close();
}

/** Records rulings, all or none. They are on disk, and queries show them, when this returns. */
export function decide(
  project: Project,
  rulings: readonly Ruling[],
  options: DecideOptions = {},
): Promise<DecideReport> {
  return inBatch(project, options, (batch) => atPlaces(rulings, options.places, (ruling) => batch.add(ruling)));
}

export interface UndoOptions {
  /** The batch of a report or of a decision. Unlike "the last one", it cannot be somebody else's. */
  batch?: string;
  /** All that agents have decided. */
  agents?: boolean;
  /** The name of the agent that asks, which can take back only what agents decided. */
  agent?: string;
}

/** Takes back the decisions with these ids or, with none and no option, all that the last command decided. */
export function undo(project: Project, ids: readonly string[] = [], options: UndoOptions = {}): Promise<DecisionRow[]> {
  return project.change(async (draft) => {
    const all = await readDecisions(draft.graphs);
    const standing = options.agents || options.agent !== undefined ? all.filter(({ agent }) => agent) : all;
    const wanted = new Set(ids);
    const last = `${standing.reduce((most, { batch }) => Math.max(most, Number(batch)), 0)}`;
    const chosen = options.batch ?? (ids.length || options.agents ? undefined : last);
    const undone = standing.filter(
      ({ id, batch }) => (!chosen || batch === chosen) && (!ids.length || wanted.delete(id)),
    );
    const whose = standing === all ? "standing decision" : "standing decision of an agent";
    if (wanted.size) throw new TagloomError("not-found", `No ${whose} has the id ${[...wanted].join(", ")}.`);
    if (undone.length === 0) {
      throw new TagloomError(
        "not-found",
        options.batch ? `That batch has no ${whose}.` : "There is no decision to undo.",
      );
    }
    await invalidateDecisions(draft, undone, new Date().toISOString());
    await refreshView(draft);
    return undone.map(rowOf);
  });
}
