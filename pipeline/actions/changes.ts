import { type ChangeKind, type ChangeRecord, type Difference, eachKind, readChanges } from "../graphs/changes.js";
import { checked, wholeNumber } from "../ranges.js";
import type { Readable } from "../store/graphs.js";

export interface Changes extends ChangeRecord {
  /** The length of each list before `top` cut it. */
  counts: Record<ChangeKind, Record<keyof Difference, number>>;
}

/** What the last import or run changed, by name. With `top`, each list is cut to that length. */
export async function changes(project: Readable, { top }: { top?: number } = {}): Promise<Changes> {
  if (top !== undefined) checked(wholeNumber(0), top, "--top");
  const record = await readChanges(await project.read());
  const eachList = <Value>(kind: ChangeKind, of: (items: Difference["added"]) => Value) => {
    const { added, changed, removed } = record[kind];
    return { added: of(added), changed: of(changed), removed: of(removed) };
  };
  return {
    ...record,
    ...eachKind((kind) => eachList(kind, (items) => items.slice(0, top))),
    counts: eachKind((kind) => eachList(kind, ({ length }) => length)),
  };
}
