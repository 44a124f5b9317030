import type { DocumentRecord } from "../catalogue/record.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { dct, schema } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";

export interface SourceDocument extends DocumentRecord {
  iri: string;
}

export function writeDocument(graph: GraphWriter, { iri, id, title, text, url }: SourceDocument): void {
  graph.type(iri, schema("DigitalDocument")).text(iri, dct("identifier"), id).text(iri, dct("title"), title);
  graph.text(iri, schema("text"), text).text(iri, schema("url"), url);
}

/** The imported documents, of one source or of all. Reads "documents". */
export function readSourceDocuments(graphs: Graphs, name = "documents"): Promise<SourceDocument[]> {
  return graphs.remember("documents", { reads: [name] }, async (inputs) =>
    [...(await inputs.resources(name)).values()].map((resource) => ({
      iri: resource.iri,
      id: resource.value(dct("identifier")) ?? resource.iri,
      title: resource.value(dct("title")),
      text: resource.value(schema("text")) ?? "",
      url: resource.value(schema("url")),
    })),
  );
}
