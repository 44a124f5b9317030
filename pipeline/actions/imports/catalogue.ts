import { readCatalogue } from "../../catalogue/read-catalogue.js";
import { type ApiRecord, STEWARDSHIP } from "../../catalogue/record.js";
import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { type Api, apiLabel, readApis, readListings, standInId, writeApi } from "../../graphs/apis.js";
import { readStoredRows, type StoredRow, storedRowOf, writeStoredRow } from "../../graphs/original-rows.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { escapedIri, isIri, slug } from "../../rdf/iris.js";
import { owl } from "../../rdf/vocabulary.js";
import type { Draft, NewGraph } from "../../store/draft.js";
import { count } from "../../text/count.js";
import { identifyApis, mergeListings } from "./identify-apis.js";
import type { ImportCounts, Importer, ImportOptions, SourceImporter } from "./importer.js";
import { ListedApis } from "./listed-apis.js";

export const importer: Importer = (draft) => {
  let listed: ListedApis | undefined;
  const importSource: SourceImporter = async (...request) => {
    listed ??= new ListedApis(await readListings(draft.graphs));
    return importCatalogue(draft, listed, ...request);
  };
  return Object.assign(importSource, { finish: () => readApis(draft.graphs, listed?.bySource) });
};

async function importCatalogue(
  draft: Draft,
  listed: ListedApis,
  inputs: string[],
  source: string,
  options: ImportOptions,
): ReturnType<SourceImporter> {
  const reading = await readCatalogue(inputs, options);
  const records = mergeListings(reading.records.map(withLinks));
  const previous = listed.take(source);
  if (previous.length === 0 && options.source === undefined) refuseDouble(records, listed, inputs, source);
  const formerRows = previous.length > 0 ? await readStoredRows(draft.graphs, source) : new Map();
  const iris = identifyApis(records, { previous, others: listed }, `${draft.graphs.base}api/${slug(source)}/`);

  const graph = new GraphWriter(`catalogue:${source}`);
  const columns = new GraphWriter(`columns:${source}`);
  const rows = new Map(records.map((record, index) => [iris[index], storedRowOf(record)]));
  const apis = records.map((record, index): Api => {
    const iri = iris[index];
    const { name, description, tags, tagStatements, url, endpoints, specification, license } = record;
    const api = {
      iri,
      id: record.id ?? standInId(iri),
      source,
      name,
      description,
      tags,
      tagStatements,
      url,
      endpoints,
      specification,
      license,
    };
    writeApi(graph, api);
    if (record.iri !== iri) graph.link(iri, owl("sameAs"), record.iri);
    return api;
  });
  for (const [iri, row] of rows) writeStoredRow(columns, iri, row);

  const merges = reading.records.length - records.length + iris.filter((iri) => listed.has(iri)).length;
  const mergeNotes = merges > 0 ? [`Merged ${count(merges, "record")} with another that has the same identifier.`] : [];
  listed.put(source, apis);
  const items = differences({ apis: previous, rows: formerRows }, { apis, rows });
  const [added, changed, removed] = [items.added.length, items.changed.length, items.removed.length];
  const graphs: NewGraph[] = [
    { writer: graph, audience: "public" },
    { writer: columns, audience: "owner" },
  ];
  return {
    graphs,
    unit: "APIs",
    total: apis.length,
    added,
    changed,
    removed,
    items,
    notes: [...reading.notes, ...mergeNotes],
  };
}

/** Next week's file has another name, and would list every API a second time. One record in common shows nothing. */
function refuseDouble(records: ApiRecord[], listed: ListedApis, inputs: string[], name: string): void {
  const { sources, shared } = listed.matches(records);
  if (shared < 2) return;
  const [closest] = sources;
  const coversClosest = closest.shared >= 2 && closest.shared * 2 > (listed.bySource.get(closest.source)?.length ?? 0);
  if (shared * 2 <= records.length && !coversClosest) return;
  const others = sources.length > 1 ? ` and ${count(sources.length - 1, "other")}` : "";
  throw new TagloomError(
    "input",
    `${inputs.join(", ")}: ${shared.toLocaleString("en")} of its ${count(records.length, "API")} are in the source "${closest.source}"${others} already. ` +
      `To replace that source, pass --source ${closest.source}. To keep both, pass --source ${name}.`,
  );
}

/** Only an address with a host becomes a link: "javascript:", a relative path or one with a password stays in the row. */
function linkTo(text = "", schemes = /^(?:http|ws)s?:/i): string | undefined {
  const address = text.replace(/^www\./i, "https://$&");
  if (!schemes.test(address) || !/^[\w+-]+:\/\/(?![^/]*:[^/]*@)\S+$/.test(address)) return undefined;
  const escaped = escapedIri(address);
  return isIri(escaped) ? escaped : undefined;
}

/** Changes the record, which a spread would take far longer to copy. */
function withLinks(record: ApiRecord): ApiRecord {
  const { url, specification, license } = record;
  const endpoints = unique(
    record.endpoints?.flatMap((each) => linkTo(each, /^(?!(?:\w+script|data|file):)/i) ?? []) ?? [],
  );
  const links = { url: linkTo(url), specification: linkTo(specification), license: linkTo(license) ?? license };
  return Object.assign(record, links, { endpoints: endpoints.length > 0 ? endpoints : undefined });
}

interface SourceContent {
  apis: Api[];
  rows: Map<string, StoredRow>;
}

function differences(before: SourceContent, after: SourceContent): NonNullable<ImportCounts["items"]> {
  const contentOf = (
    { iri, source: _source, tags, tagStatements, endpoints, ...fields }: Api,
    { rows }: SourceContent,
  ): Record<string, unknown> => ({
    ...fields,
    ...Object.fromEntries(STEWARDSHIP.map((field) => [field, rows.get(iri)?.[field]])),
    endpoints: endpoints?.join(" "),
    tags: [...tags, ...unique((tagStatements ?? []).map((each) => JSON.stringify(each)))].sort().join("\0"),
    // An unnamed first column is a row number, which shifts whenever a row above is added.
    row: rows.get(iri)?.original?.replace(/^\{"":"\d+"/, ""),
  });
  const named = (api: Api) => ({ iri: api.iri, name: apiLabel(api) });
  const former = new Map(before.apis.map((api) => [api.iri, api]));
  const changed = after.apis.flatMap((api) => {
    const old = former.get(api.iri);
    if (!old) return [];
    const [then, now] = [contentOf(old, before), contentOf(api, after)];
    const fields = Object.keys({ ...then, ...now }).filter((field) => then[field] !== now[field]);
    const known = fields.filter((field) => field !== "row");
    return fields.length === 0 ? [] : [{ ...named(api), fields: known.length > 0 ? known : ["other columns"] }];
  });
  return {
    added: after.apis.filter(({ iri }) => !former.has(iri)).map(named),
    changed,
    removed: before.apis.filter(({ iri }) => !after.rows.has(iri)).map(named),
  };
}
