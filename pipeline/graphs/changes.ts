import { readFile, writeFile } from "node:fs/promises";
import { GraphWriter } from "../rdf/graph-writer.js";
import { prov } from "../rdf/vocabulary.js";
import type { Draft } from "../store/draft.js";
import type { Graphs } from "../store/graphs.js";

export const CHANGE_KINDS = ["apis", "tags", "concepts", "edges", "topics", "links", "orphanedDecisions"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface ChangedItem {
  /** What it is known by from week to week. For an API, a concept or a topic, that is an IRI. */
  id: string;
  name: string;
  /** What differs, in an API that was changed. */
  fields?: string[];
}

export type Difference = Record<"added" | "changed" | "removed", ChangedItem[]>;

export type Differences = Record<ChangeKind, Difference>;

export interface ChangeRecord extends Differences {
  /** Left out when nothing changed. */
  time?: string;
  /** The sources whose import changed them, with how many of their `unit` were added, changed and removed. */
  sources: { source: string; kind: string; unit: string; added: number; changed: number; removed: number }[];
  /** Whether the stages have run since the import. */
  hasRun: boolean;
}

export const NO_DIFFERENCE: Difference = { added: [], changed: [], removed: [] };

export const eachKind = <Value>(of: (kind: ChangeKind) => Value): Record<ChangeKind, Value> =>
  Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, of(kind)])) as Record<ChangeKind, Value>;

export function readChanges(graphs: Graphs): Promise<ChangeRecord> {
  return graphs.remember("changes", { reads: ["changes"] }, async (inputs) => {
    const [entry] = inputs.entries("changes");
    const path = entry && inputs.attachmentPath(entry);
    if (!path) return { sources: [], hasRun: true, ...eachKind(() => NO_DIFFERENCE) };
    await inputs.verify();
    return JSON.parse(await readFile(path, "utf8"));
  });
}

/** The lists can be as long as the catalogue, and name what is gone, so they are a file beside the graph. */
export async function writeChanges(draft: Draft, record: ChangeRecord): Promise<void> {
  const attachment = draft.temporaryPath();
  await writeFile(attachment, JSON.stringify(record));
  await draft.put(new GraphWriter("changes").type(`${draft.graphs.base}changes`, prov("Activity")), "named", {
    attachment,
  });
}
