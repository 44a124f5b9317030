import { userInfo } from "node:os";
import type { Decision, LoggedRuling, Ruling } from "../decisions/decision.js";
import { admit } from "../decisions/decision-rules.js";
import { RULING } from "../decisions/schema.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { appendDecisions, invalidateDecisions, nextSequence, readDecisions } from "../graphs/decisions.js";
import { newReplay, readReplay } from "../graphs/replay.js";
import { checked } from "../ranges.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Draft } from "../store/draft.js";
import type { Project } from "../store/project.js";
import { rulingResolver } from "./decision-names.js";
import { type DecisionRow, rowOf } from "./decisions.js";

export interface DecideOptions {
  /** The default is $TAGLOOM_REVIEWER, or else the login name. */
  reviewer?: string;
  /** Where each ruling came from, such as a file and a line, for errors. */
  places?: string[];
}

export interface DecideReport {
  recorded: DecisionRow[];
  /** The labels of the concepts that these decisions made. */
  created: string[];
  warnings: string[];
}

function loginName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}

/** Runs `work` for each item, and puts the item's place before any refusal. */
export function atPlaces<Item, Result>(
  items: readonly Item[],
  places: string[] | undefined,
  work: (item: Item) => Result,
): Result[] {
  return items.map((item, index) => {
    try {
      return work(item);
    } catch (error) {
      if (!(error instanceof TagloomError) || !places?.[index]) throw error;
      throw new TagloomError(error.kind, `${places[index]}: ${error.message} Nothing was recorded.`);
    }
  });
}

/** Appends decisions as one batch, and makes the effective view show them. */
export async function record(draft: Draft, unnumbered: LoggedRuling[], warnings: string[]): Promise<DecideReport> {
  const before = await readConcepts(draft.graphs);
  const first = await nextSequence(draft.graphs);
  const numbered = unnumbered.map((decision, index) => ({ ...decision, id: `${first + index}`, batch: `${first}` }));
  await appendDecisions(draft, numbered);
  await refreshView(draft);
  const created = (await readConcepts(draft.graphs)).all.filter(({ iri }) => before.get(iri)?.iri !== iri);
  const lost = new Set([...(await readReplay(draft.graphs)).orphans].map(({ id }) => id));
  const recorded = numbered.map((decision) => ({
    ...rowOf(decision),
    ...(lost.has(decision.id) && { orphaned: true }),
  }));
  for (const { summary } of recorded.filter(({ orphaned }) => orphaned)) {
    warnings.push(`No source has the subject of "${summary}". It applies when one does.`);
  }
  return { recorded, created: created.map(({ label }) => label), warnings };
}

/** Like `decide`, inside a change that has begun. */
export async function decideIn(
  draft: Draft,
  rulings: readonly Ruling[],
  options: DecideOptions = {},
): Promise<DecideReport> {
  await refreshView(draft);
  const { graphs } = draft;
  const replay = await newReplay(graphs);
  const resolve = await rulingResolver(graphs, replay);
  const latest = Date.parse(replay.decisions.at(-1)?.time ?? "") || 0;
  const stamp = {
    // A clock that runs behind must not put a new decision before an older one.
    time: new Date(Math.max(Date.now(), latest)).toISOString(),
    reviewer: options.reviewer ?? process.env.TAGLOOM_REVIEWER ?? loginName(),
  };
  const warnings: string[] = [];
  const decided = atPlaces(rulings, options.places, (ruling) => {
    const decision: Decision = { ...resolve(checked(RULING, ruling), stamp), id: "", batch: "" };
    warnings.push(...admit(decision, replay, graphs.settings.closedVocabulary));
    return decision;
  });
  return record(draft, decided, warnings);
}

/** Records rulings, all or none. They are on disk, and queries show them, when this returns. */
export function decide(project: Project, rulings: readonly Ruling[], options?: DecideOptions): Promise<DecideReport> {
  return project.change((draft) => decideIn(draft, rulings, options));
}

/** Takes back the decisions with these ids or, with none, all that the last command decided. */
export function undo(project: Project, ids: readonly string[] = []): Promise<DecisionRow[]> {
  return project.change(async (draft) => {
    const standing = await readDecisions(draft.graphs);
    const wanted = new Set(ids);
    const lastBatch = standing.reduce((last, { batch }) => Math.max(last, Number(batch)), 0);
    const undone = standing.filter(({ id, batch }) => (ids.length ? wanted.delete(id) : Number(batch) === lastBatch));
    if (wanted.size) throw new TagloomError("not-found", `No standing decision has the id ${[...wanted].join(", ")}.`);
    if (undone.length === 0) throw new TagloomError("not-found", "There is no decision to undo.");
    await invalidateDecisions(draft, undone, new Date().toISOString());
    await refreshView(draft);
    return undone.map(rowOf);
  });
}
