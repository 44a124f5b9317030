import { readCatalogue } from "../../../catalogue/read-catalogue.js";
import { GraphWriter } from "../../../store/rdf/graph-writer.js";
import { isIri, slug } from "../../../store/rdf/iris.js";
import { tl } from "../../../store/rdf/vocabulary.js";
import { type Api, readSource, writeApi } from "../../models/apis.js";
import { compareImports, type Importer } from "./importer.js";

const contentsOf = (apis: Api[]): Map<string, string> =>
  new Map(apis.map(({ iri, name, description, tags, url }) => [iri, JSON.stringify([name, description, tags, url])]));

export const importer: Importer = async (draft, inputs, source, options) => {
  const readings = await Promise.all(inputs.map((input) => readCatalogue(input, options)));
  const graph = new GraphWriter(`catalogue:${source}`);
  const columns = new GraphWriter(`columns:${source}`);
  const start = `${draft.graphs.base}api/${slug(source)}/`;
  const taken = new Set<string>();
  const apis = readings
    .flatMap(({ records }) => records)
    .map(({ original, ...record }): Api => {
      const key = record.id ?? record.name ?? record.description;
      let id = key;
      for (let copy = 2; taken.has(id); copy++) id = `${key}-${copy}`;
      taken.add(id);
      const url = record.url && isIri(record.url) ? record.url : undefined;
      const api = { ...record, id, iri: record.iri ?? start + slug(id), url, source };
      writeApi(graph, api);
      columns.text(api.iri, tl("originalRecord"), original && JSON.stringify(original));
      return api;
    });
  const changes = compareImports(contentsOf(await readSource(draft.graphs, source)), contentsOf(apis));
  await Promise.all([draft.put(graph, "public"), draft.put(columns, "owner")]);
  return { unit: "APIs", ...changes, notes: readings.flatMap(({ notes }) => notes) };
};
