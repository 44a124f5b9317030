import type { ReadOptions } from "../../catalogue/read-catalogue.js";
import type { Draft, NewGraph } from "../../store/draft.js";
import type { SourceKind } from "../sources.js";
import type { CrawlOptions } from "./crawl/crawl-site.js";

export interface ImportOptions extends ReadOptions, CrawlOptions {
  /** What the inputs are. The default is "catalogue". */
  as?: SourceKind;
  /** The source's name, in place of its file's. Several inputs then make one source. */
  source?: string;
}

/** How an import differs from the last one of that source: in APIs, documents or triples. */
export interface ImportCounts {
  unit: "APIs" | "documents" | "triples" | "labels";
  total: number;
  added: number;
  changed: number;
  removed: number;
  notes: string[];
  /** Which APIs they are, for a catalogue. */
  items?: Record<"added" | "changed" | "removed", ChangedApi[]>;
}

export interface ChangedApi {
  iri: string;
  name: string;
  /** What differs, in one that was changed. */
  fields?: string[];
}

export interface ImportReport extends ImportCounts {
  source: string;
  kind: SourceKind;
}

/** Reads the inputs, and gives the graph "KIND:SOURCE", then any that go with it. */
export type SourceImporter = (
  inputs: string[],
  source: string,
  options: ImportOptions,
) => Promise<ImportCounts & { graphs: NewGraph[] }>;

/** Prepares to import any number of sources. `finish` is called once the draft has their graphs. */
export type Importer = (draft: Draft) => SourceImporter & { finish?(): Promise<unknown> };

/** Compares two imports, each given as its items' contents by identity. */
export function compareImports(
  before: Map<string, string>,
  after: Map<string, string>,
): Omit<ImportCounts, "unit" | "notes"> {
  const kept = [...after.keys()].filter((key) => before.has(key));
  const changed = kept.filter((key) => before.get(key) !== after.get(key)).length;
  return { total: after.size, added: after.size - kept.length, changed, removed: before.size - kept.length };
}
