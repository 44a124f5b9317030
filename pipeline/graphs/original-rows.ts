import type { RowLayout } from "../catalogue/record.js";
import { obtain } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";

/** An API's row as it was imported, and its `RowLayout`, each in JSON. */
export interface StoredRow {
  original: string;
  layout: string;
}

const [ORIGINAL, LAYOUT] = ["originalRecord", "originalLayout"].map(tl);

export function storedRowOf(original: Record<string, unknown>, layout: RowLayout): StoredRow {
  return { original: JSON.stringify(original), layout: JSON.stringify(layout) };
}

export function writeStoredRow(graph: GraphWriter, iri: string, { original, layout }: StoredRow): void {
  graph.text(iri, ORIGINAL, original).text(iri, LAYOUT, layout);
}

/** The rows of one source, by their API's IRI. Reads "columns". */
export async function readStoredRows(graphs: Graphs, source: string): Promise<Map<string, StoredRow>> {
  const rows = new Map<string, StoredRow>();
  await graphs.scan(`columns:${source}`, ({ subject, predicate, object }) => {
    obtain(rows, subject, () => ({ original: "", layout: "" }))[predicate === ORIGINAL ? "original" : "layout"] =
      object;
  });
  return rows;
}
