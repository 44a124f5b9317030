import { readCatalogue } from "../../catalogue/read-catalogue.js";
import type { ApiRecord } from "../../catalogue/record.js";
import { type Api, catalogueSources, readApis, readSource, standInId, writeApi } from "../../graphs/apis.js";
import { readStoredRows, type StoredRow, storedRowOf, writeStoredRow } from "../../graphs/original-rows.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { escapedIri, isIri, slug } from "../../rdf/iris.js";
import { owl } from "../../rdf/vocabulary.js";
import { count } from "../../text/count.js";
import { identifyApis, mergeListings } from "./identify-apis.js";
import { compareImports, type Importer } from "./importer.js";

export const importer: Importer = async (draft, inputs, source, options) => {
  const reading = await readCatalogue(inputs, options);
  const records = mergeListings(reading.records.map(withWebAddress));
  const { graphs } = draft;
  const otherSources = catalogueSources(graphs).filter((name) => name !== source);
  const others = (await Promise.all(otherSources.map((name) => readSource(graphs, name)))).flat();
  const previous = await readSource(graphs, source);
  const before = contentsOf(previous, await readStoredRows(graphs, source));
  const iris = identifyApis(records, { previous, others }, `${graphs.base}api/${slug(source)}/`);

  const graph = new GraphWriter(`catalogue:${source}`);
  const columns = new GraphWriter(`columns:${source}`);
  const rows = new Map<string, StoredRow>();
  const apis = records.map(({ original, layout, ...record }, index): Api => {
    const iri = iris[index];
    const api = { ...record, iri, id: record.id ?? standInId(iri), source };
    writeApi(graph, api);
    if (record.iri !== iri) graph.link(iri, owl("sameAs"), record.iri);
    if (original && layout) rows.set(iri, storedRowOf(original, layout));
    return api;
  });
  for (const [iri, row] of rows) writeStoredRow(columns, iri, row);
  await Promise.all([draft.put(graph, "public"), draft.put(columns, "owner")]);
  await readApis(draft.graphs, [...others, ...apis]);

  const listedElsewhere = new Set(others.map(({ iri }) => iri));
  const merges = reading.records.length - records.length + iris.filter((iri) => listedElsewhere.has(iri)).length;
  const mergeNotes = merges > 0 ? [`Merged ${count(merges, "record")} with another that has the same identifier.`] : [];
  const after = previous.length > 0 ? contentsOf(apis, rows) : new Map(iris.map((iri) => [iri, ""]));
  return { unit: "APIs", ...compareImports(before, after), notes: [...reading.notes, ...mergeNotes] };
};

/** Only a web address becomes a link: "javascript:" or a relative path stays in the original row alone. */
function withWebAddress({ url = "", ...record }: ApiRecord): ApiRecord {
  const address = url.replace(/^www\./i, "https://$&");
  if (!/^(?:http|ws)s?:\/\/\S+$/i.test(address)) return record;
  const escaped = escapedIri(address);
  return isIri(escaped) ? { ...record, url: escaped } : record;
}

function contentsOf(apis: Api[], rows: Map<string, StoredRow>): Map<string, string> {
  return new Map(
    apis.map(({ iri, id, name, description, tags, url }) => {
      // An unnamed first column is a row number, which shifts whenever a row above is added.
      const row = rows.get(iri)?.original.replace(/^\{"":"\d+"/, "");
      return [iri, [id, name, description, url, row, ...tags.toSorted()].join("\0")];
    }),
  );
}
