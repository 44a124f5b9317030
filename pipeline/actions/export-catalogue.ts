import { stringify } from "csv-stringify/sync";
import { withFormulaGuard } from "../catalogue/formula-guard.js";
import type { RowLayout } from "../catalogue/record.js";
import { retagRow } from "../catalogue/rows/retag-row.js";
import type { Fields } from "../catalogue/values.js";
import { unique } from "../collections.js";
import { TagloomError } from "../errors.js";
import { type Api, catalogueSources, ownId, readSource, readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readStoredRows, type StoredRow } from "../graphs/original-rows.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { sourceName } from "./sources.js";

const CATALOGUE_FORMATS = ["csv", "json", "jsonl"] as const;

export interface CatalogueExportOptions {
  /** The default is "csv". */
  format?: (typeof CATALOGUE_FORMATS)[number];
  /** One source's rows, in place of every API. */
  source?: string;
}

interface ExportedRow {
  row: Fields;
  layout: RowLayout;
}

/** The catalogue as it was imported, row by row, with cleaned tags and accepted suggestions. */
export async function exportCatalogue(project: Readable, options: CatalogueExportOptions = {}): Promise<string> {
  const { format = "csv" } = options;
  if (!CATALOGUE_FORMATS.includes(format)) {
    throw new TagloomError("usage", `A catalogue is exported as ${CATALOGUE_FORMATS.join(", ")}, not "${format}".`);
  }
  const graphs = await project.read();
  const exported = await exportedRows(graphs, chosenSources(graphs, options.source), format !== "csv");
  const rows = exported.map(({ row }) => row);
  if (format === "json") return `${JSON.stringify(rows, null, 2)}\n`;
  if (format === "jsonl") return rows.map((row) => `${JSON.stringify(row)}\n`).join("");

  const columns = new Set<string>();
  for (const { row, layout } of exported)
    for (const key of [...(layout.columns ?? []), ...Object.keys(row)]) columns.add(key);
  const header = [...columns];
  const cells = rows.map((row) => header.map((column) => cellOf(Object.hasOwn(row, column) ? row[column] : "")));
  return stringify([header.map(withFormulaGuard), ...cells]);
}

function chosenSources(graphs: Graphs, source?: string): string[] {
  const all = catalogueSources(graphs);
  if (all.length === 0) throw new TagloomError("not-found", "The project has no catalogue. Import one first.");
  if (source === undefined) return all;
  if (all.includes(sourceName(source))) return [sourceName(source)];
  throw new TagloomError("not-found", `No catalogue is named "${source}". The project has ${all.join(", ")}.`);
}

async function exportedRows(graphs: Graphs, sources: string[], isJson: boolean): Promise<ExportedRow[]> {
  const concepts = await readConcepts(graphs);
  const waiting = new Map((await readTaggedApis(graphs)).map((api) => [api.iri, api.concepts]));
  const exported: ExportedRow[] = [];
  for (const source of sources) {
    const stored = await readStoredRows(graphs, source);
    for (const api of await readSource(graphs, source)) {
      const themes = waiting.get(api.iri);
      if (!themes) continue;
      waiting.delete(api.iri);
      // A tag with no concept, such as an ignored one, was never ruled on, so it stays as typed.
      const cleaned = (typed: string): string | undefined => {
        if (!api.tags.includes(typed)) return undefined;
        const concept = concepts.ofTag(typed);
        return concept ? (themes.includes(concept.iri) ? concept.label : undefined) : typed;
      };
      const labels = themes.flatMap((iri) => concepts.get(iri)?.label ?? []);
      const tags = unique([...api.tags.flatMap((typed) => cleaned(typed) ?? []), ...labels]);
      const { row, layout } = rowOf(api, stored.get(api.iri));
      const asLists = isJson && layout.columns !== undefined;
      const retagged = retagRow(row, layout, { tags, cleaned, asLists });
      const needsSource = sources.length > 1 && !Object.hasOwn(row, "source");
      exported.push({ row: needsSource ? { ...retagged, source } : retagged, layout });
    }
  }
  return exported;
}

/** An API from a specification or from RDF had no row, and gets a plain one. */
function rowOf(api: Api, stored?: StoredRow): ExportedRow {
  if (stored) return { row: JSON.parse(stored.original), layout: JSON.parse(stored.layout) };
  const { iri, name = "", description, tags, url = "" } = api;
  const row = { id: ownId(api) ?? iri, name, description, tags, url };
  return { row, layout: { tagFields: [{ path: ["tags"], separators: [] }] } };
}

/** A list of words goes between commas. One whose items have separators of their own stays JSON, which reads back whole. */
function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return String(value);
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item === "string" && !/[,;|\n]/.test(item));
  return withFormulaGuard(isPlainList ? value.join(", ") : typeof value === "string" ? value : JSON.stringify(value));
}
