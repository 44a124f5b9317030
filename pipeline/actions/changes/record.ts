import {
  CHANGE_KINDS,
  type ChangedItem,
  type ChangeRecord,
  type Difference,
  type Differences,
  eachKind,
  readChanges,
  writeChanges,
} from "../../graphs/changes.js";
import type { Draft } from "../../store/draft.js";
import type { Graphs } from "../../store/graphs.js";
import type { ImportReport } from "../imports/importer.js";
import { differenceIn, INVENTORIES } from "./inventory.js";

function apisOf(imports: ImportReport[]): Difference {
  const listed = (way: keyof Difference) =>
    imports.flatMap(({ items }) => items?.[way] ?? []).map(({ iri, ...api }) => ({ id: iri, ...api }));
  return { added: listed("added"), changed: listed("changed"), removed: listed("removed") };
}

/** Two differences in a row, as one: what came and went again is in neither list. */
function combined(first: Difference, second: Difference): Difference {
  const without = (items: ChangedItem[], others: ChangedItem[]) => {
    const ids = new Set(others.map(({ id }) => id));
    return items.filter(({ id }) => !ids.has(id));
  };
  return {
    added: [...without(first.added, second.removed), ...without(second.added, first.removed)],
    changed: [...first.changed, ...second.changed],
    removed: [...without(first.removed, second.added), ...without(second.removed, first.added)],
  };
}

/**
 * Saves how the draft differs from `before`, in place of the last such record. A run with no inputs completes the
 * import before it, and so adds to that import's record.
 */
export async function recordChanges(
  draft: Draft,
  before: Graphs,
  imports: ImportReport[],
  hasRun: boolean,
): Promise<void> {
  let differences = { apis: apisOf(imports) } as Differences;
  for (const kind of CHANGE_KINDS) {
    if (kind !== "apis") differences[kind] = await differenceIn(INVENTORIES[kind], before, draft.graphs);
  }
  let sources: ChangeRecord["sources"] = imports
    .filter(({ added, changed, removed }) => added + changed + removed > 0)
    .map(({ source, kind, unit, added, changed, removed }) => ({ source, kind, unit, added, changed, removed }));
  // A damaged record is only replaced.
  const last = imports.length === 0 ? await readChanges(before).catch(() => undefined) : undefined;
  if (last && !last.hasRun) {
    const own = differences;
    differences = eachKind((kind) => combined(last[kind], own[kind]));
    sources = last.sources;
  }
  const isEmpty = Object.values(differences).every((lists) => Object.values(lists).every(({ length }) => length === 0));
  if (isEmpty && sources.length === 0) draft.drop("changes");
  else await writeChanges(draft, { time: new Date().toISOString(), sources, hasRun, ...differences });
}
