import { type ApiRecord, STEWARDSHIP, type Stewardship } from "../catalogue/record.js";
import { obtain } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";

/** What only the owner sees of a listing: its stewardship, its file and, if it had one, its row and `RowLayout`, each in JSON. */
export interface StoredRow extends Stewardship {
  file?: string;
  original?: string;
  layout?: string;
  tagForm?: string;
}

const PROPERTIES = {
  file: tl("file"),
  original: tl("originalRecord"),
  layout: tl("originalLayout"),
  tagForm: tl("tagForm"),
  owner: tl("owner"),
  system: tl("system"),
  lifecycle: tl("lifecycle"),
};
const FIELDS = Object.keys(PROPERTIES) as (keyof StoredRow)[];
const FIELD_OF = new Map(FIELDS.map((field) => [PROPERTIES[field], field]));

/** The rows of a file share one layout. */
const layoutTexts = new WeakMap<object, string>();

export function storedRowOf({ file, original, layout, tagForm, owner, system, lifecycle }: ApiRecord): StoredRow {
  return {
    file,
    original: JSON.stringify(original),
    layout: layout && obtain(layoutTexts, layout, () => JSON.stringify(layout)),
    tagForm,
    owner,
    system,
    lifecycle,
  };
}

export function writeStoredRow(graph: GraphWriter, iri: string, row: StoredRow): void {
  for (const field of FIELDS) graph.text(iri, PROPERTIES[field], row[field]);
}

/** The rows of one source, by their API's IRI. Reads "columns". */
export async function readStoredRows(graphs: Graphs, source: string): Promise<Map<string, StoredRow>> {
  const rows = new Map<string, StoredRow>();
  const entry = graphs.manifest.graphs[`columns:${source}`];
  if (!entry) return rows;
  await graphs.scanGraph(entry, ({ subject, predicate, object }) => {
    const field = FIELD_OF.get(predicate);
    if (field) obtain(rows, subject, (): StoredRow => ({}))[field] = object;
  });
  return rows;
}

/** Backstage lets "team-a" stand for "group:default/team-a", and compares without regard to case. */
const bareReference = (reference: string): string => reference.toLowerCase().replace(/^(?:\w+:)?(?:default\/)?/, "");

/** By field and then by value, the IRIs of the APIs that have it. A public view has none. Reads "columns". */
export function readStewardship(graphs: Graphs): Promise<Record<keyof Stewardship, Map<string, Set<string>>>> {
  return graphs.remember("stewardship", { reads: ["columns"], persist: true }, async (inputs) => {
    const index = { owner: new Map(), system: new Map(), lifecycle: new Map() };
    await inputs.scan("columns", ({ subject, predicate, object }) => {
      const field = STEWARDSHIP.find((each) => PROPERTIES[each] === predicate);
      if (field) obtain(index[field], bareReference(object), () => new Set()).add(subject);
    });
    return index;
  });
}

/** The IRIs of the APIs with all of the given stewardship; undefined if none is given. */
export async function apisStewardedAs(graphs: Graphs, wanted: Stewardship): Promise<Set<string> | undefined> {
  const fields = STEWARDSHIP.filter((field) => wanted[field] !== undefined);
  if (fields.length === 0) return undefined;
  const index = await readStewardship(graphs);
  const [first, ...others] = fields.map((field) => index[field].get(bareReference(wanted[field] ?? "")));
  return new Set([...(first ?? [])].filter((iri) => others.every((apis) => apis?.has(iri))));
}
