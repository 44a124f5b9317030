import type { ApiRecord } from "../catalogue/record.js";
import { obtain } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";

/** What only the owner sees of a listing: its file and, if it had one, its row and `RowLayout`, each in JSON. */
export interface StoredRow {
  file?: string;
  original?: string;
  layout?: string;
}

const PROPERTIES = { file: tl("file"), original: tl("originalRecord"), layout: tl("originalLayout") };
const FIELDS = Object.keys(PROPERTIES) as (keyof StoredRow)[];
const FIELD_OF = new Map(FIELDS.map((field) => [PROPERTIES[field], field]));

export function storedRowOf({ file, original, layout }: ApiRecord): StoredRow {
  return { file, original: JSON.stringify(original), layout: JSON.stringify(layout) };
}

export function writeStoredRow(graph: GraphWriter, iri: string, row: StoredRow): void {
  for (const field of FIELDS) graph.text(iri, PROPERTIES[field], row[field]);
}

/** The rows of one source, by their API's IRI. Reads "columns". */
export async function readStoredRows(graphs: Graphs, source: string): Promise<Map<string, StoredRow>> {
  const rows = new Map<string, StoredRow>();
  await graphs.scan(`columns:${source}`, ({ subject, predicate, object }) => {
    const field = FIELD_OF.get(predicate);
    if (field) obtain(rows, subject, (): StoredRow => ({}))[field] = object;
  });
  return rows;
}
