import { type DocumentReading, readDocuments } from "../../catalogue/documents/read-documents.js";
import { isWebAddress } from "../../catalogue/input-files.js";
import { readSourceDocuments, type SourceDocument, writeDocument } from "../../graphs/documents.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { slug } from "../../rdf/iris.js";
import { compareImports, type Importer } from "./importer.js";

const contentsOf = (documents: SourceDocument[]): Map<string, string> =>
  new Map(documents.map(({ iri, text }) => [iri, text]));

export const importer: Importer = (draft) => async (inputs, source, options) => {
  const readings: DocumentReading[] = [];
  for (const input of inputs) {
    const read = isWebAddress(input) ? (await import("./crawl/crawl-site.js")).crawlSite : readDocuments;
    readings.push(await read(input, options));
  }
  const graph = new GraphWriter(`documents:${source}`);
  const copies = new Map<string, number>();
  const documents = readings
    .flatMap((reading) => reading.documents)
    .map((record) => {
      const copy = (copies.get(record.id) ?? 0) + 1;
      copies.set(record.id, copy);
      return {
        ...record,
        iri: `${draft.graphs.base}document/${slug(source)}/${slug(record.id)}${copy > 1 ? `.${copy}` : ""}`,
      };
    });
  for (const document of documents) writeDocument(graph, document);
  const changes = compareImports(
    contentsOf(await readSourceDocuments(draft.graphs, graph.name)),
    contentsOf(documents),
  );
  return {
    unit: "documents",
    ...changes,
    notes: readings.flatMap(({ notes }) => notes),
    graphs: [{ writer: graph, audience: "named" }],
  };
};
