import { Cell } from "../shell/cell.js";

/** The IRIs of the concepts that are selected together. One alone is in the URL instead. */
export const marked = new Cell<ReadonlySet<string>>(new Set());

export const unmark = (): void => marked.set(new Set());

/** The set with each of the IRIs taken out if it was in, and put in if it was not. */
export function flipped(set: ReadonlySet<string>, iris: string[]): Set<string> {
  const next = new Set(set);
  for (const iri of iris) if (!next.delete(iri)) next.add(iri);
  return next;
}
