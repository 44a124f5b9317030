import { stringify } from "csv-stringify/sync";
import { labelOfTag } from "../catalogue/clean-records.js";
import { withFormulaGuard } from "../catalogue/formula-guard.js";
import { type RowLayout, STEWARDSHIP } from "../catalogue/record.js";
import { inCommonColumns, layoutsAgree } from "../catalogue/rows/common-columns.js";
import { tagSlots } from "../catalogue/rows/tag-values.js";
import type { Fields } from "../catalogue/values.js";
import { edited, type Retagging, tagEdits, tagFieldsOfRow } from "../catalogue/writing/tag-edits.js";
import type { TagForm } from "../catalogue/writing/tag-forms.js";
import { obtain, unique } from "../collections.js";
import { TagloomError } from "../errors.js";
import { type Api, catalogueSources, ownId, readListings, readTaggedApis, type TaggedApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readStoredRows, type StoredRow } from "../graphs/original-rows.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { publicView } from "./public-view.js";
import { retaggingRule, reviewedVerdicts } from "./retagging.js";
import { sourceName } from "./sources.js";

const CATALOGUE_FORMATS = ["csv", "json", "jsonl"] as const;

export interface CatalogueExportOptions {
  /** The default is "csv". */
  format?: (typeof CATALOGUE_FORMATS)[number];
  /** One source's rows, in place of every API. */
  source?: string;
  /** Only the APIs, fields and labels that the public sees. */
  public?: boolean;
}

interface ExportedRow {
  row: Fields;
  /** A table's columns in their order. */
  columns?: string[];
}

/** The catalogue as it was imported, row by row, with cleaned tags and accepted suggestions. */
export async function exportCatalogue(project: Readable, options: CatalogueExportOptions = {}): Promise<string> {
  const { format = "csv" } = options;
  if (!CATALOGUE_FORMATS.includes(format)) {
    throw new TagloomError("usage", `A catalogue is exported as ${CATALOGUE_FORMATS.join(", ")}, not "${format}".`);
  }
  const whole = await project.read();
  const graphs = options.public ? await publicView(whole) : whole;
  const exported = await exportedRows(whole, graphs, chosenSources(graphs, options.source), format !== "csv");
  const rows = exported.map(({ row }) => row);
  if (format === "json") return `${JSON.stringify(rows, null, 2)}\n`;
  if (format === "jsonl") return rows.map((row) => `${JSON.stringify(row)}\n`).join("");

  const columns = new Set<string>();
  for (const { row, columns: own = [] } of exported) for (const key of [...own, ...Object.keys(row)]) columns.add(key);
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

/** An API as the first of the sources lists it. */
interface ListedRow extends StoredRow {
  listing: Api;
  api: TaggedApi;
}

async function listedRows(graphs: Graphs, sources: string[]): Promise<ListedRow[]> {
  const waiting = new Map((await readTaggedApis(graphs)).map((api) => [api.iri, api]));
  const listings = await readListings(graphs);
  const rows: ListedRow[] = [];
  for (const source of sources) {
    const stored = await readStoredRows(graphs, source);
    for (const listing of listings.get(source) ?? []) {
      const api = waiting.get(listing.iri);
      if (api) rows.push({ ...stored.get(api.iri), listing, api });
      waiting.delete(listing.iri);
    }
  }
  return rows;
}

/** An API from a specification or from RDF had no row, and gets a plain one. */
const PLAIN_LAYOUT: RowLayout = {
  roles: { id: "id", name: "name", description: "description", url: "url" },
  tagFields: [{ path: ["tags"], separators: [] }],
};

/** The rows come from `graphs`. Only the `whole` project can tell what people decided from what was guessed. */
async function exportedRows(whole: Graphs, graphs: Graphs, sources: string[], isJson: boolean): Promise<ExportedRow[]> {
  const concepts = await readConcepts(graphs);
  const rule = await retaggingRule(whole, graphs === whole ? undefined : concepts);
  const verdicts = await reviewedVerdicts(whole);
  const listed = await listedRows(graphs, sources);
  const layouts = new Map<string, RowLayout>();
  const layoutOf = ({ layout, listing }: ListedRow): RowLayout =>
    obtain(layouts, `${listing.source} ${layout}`, () => (layout ? JSON.parse(layout) : PLAIN_LAYOUT));
  const keepsColumns = layoutsAgree(unique(listed.map(layoutOf)));
  const hasManyFiles = unique(listed.map(({ file }) => file)).length > 1;

  return listed.map((listedRow) => {
    const { api, listing, original, file } = listedRow;
    const typed = new Set(listing.tags.map((tag) => concepts.ofTag(tag)?.iri));
    // What another listing or a published decision gave the API goes with it; a public view has only the result.
    const { accepted = [], ...refused } = verdicts.get(api.iri) ?? {};
    const given = whole.has("decisions") ? api.tags.map((tag) => concepts.ofTag(tag)?.iri) : api.concepts;
    const further = api.concepts.filter((iri) => !typed.has(iri) && given.includes(iri));
    const retagging = rule(
      listing.tags,
      { ...refused, accepted: [...further, ...accepted] },
      listedRow.tagForm as TagForm,
    );
    const tags = unique([...listing.tags.flatMap((tag) => retagging.cleaned(tag) ?? []), ...retagging.added]);
    const layout = layoutOf(listedRow);
    const retagged = original ? retaggedRow(JSON.parse(original), layout, listing.tags, retagging, isJson) : {};
    const id = ownId(api) ?? (original ? undefined : api.iri);
    const row = original && keepsColumns ? retagged : inCommonColumns({ ...api, id, tags }, retagged, layout);
    const addColumn = (name: string, value?: string): void => {
      if (value) row[Object.hasOwn(row, name) ? `tagloom ${name}` : name] = value;
    };
    if (!original) for (const field of STEWARDSHIP) addColumn(field, listedRow[field]);
    if (sources.length > 1) addColumn("source", listing.source);
    if (hasManyFiles || !Object.hasOwn(row, "file")) addColumn("file", file);
    return { row, columns: keepsColumns ? layout.columns : undefined };
  });
}

/** Tags that a table had in cells become lists in JSON. */
function retaggedRow(
  original: Fields,
  layout: RowLayout,
  listed: string[],
  { cleaned, added }: Retagging,
  isJson: boolean,
): Fields {
  const fields = tagFieldsOfRow(original, layout);
  const asLists = isJson && layout.columns ? fields : [];
  const row = edited(
    original,
    asLists.map((field) => ({ path: field.path, value: tagSlots(original, field).map(({ typed }) => typed) })),
  );
  // Rows that were joined by their id left only the first, without the tags of the others.
  const inRow = new Set(fields.flatMap((field) => tagSlots(row, field)).map(({ typed }) => cleaned(labelOfTag(typed))));
  const joined = listed.flatMap((tag) => cleaned(tag) ?? []).filter((tag) => !inRow.has(tag));
  return edited(
    row,
    tagEdits(row, fields, {
      cleaned: (tag) => (listed.includes(tag) ? cleaned(tag) : undefined),
      added: unique([...joined, ...added]),
    }),
  );
}

/** A list of words goes between commas. One whose items have separators of their own stays JSON, which reads back whole. */
function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return String(value);
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item === "string" && !/[,;|\n]/.test(item));
  return withFormulaGuard(isPlainList ? value.join(", ") : typeof value === "string" ? value : JSON.stringify(value));
}
