import { obtain } from "../collections.js";
import { TagloomError } from "../errors.js";
import type { RdfFormat } from "../rdf/formats.js";
import { formatTriple, type Triple, triplesIn } from "../rdf/triple.js";
import { GRAPH_NAMESPACE, graphIri, PREFIXES } from "../rdf/vocabulary.js";
import type { GraphEntry } from "../store/folder/manifest.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { keepsGraphs, serialise, type TripleBatch } from "../store/serialise.js";
import { disjointParts, distinctTriples, retractedGraphs, viewGraphs } from "../store/view.js";

export interface ExportOptions {
  /** The default is Turtle. */
  format?: RdfFormat;
  /** Names of graphs, in place of the effective view. "catalogue" stands for every source's. */
  graphs?: string[];
}

function graphsNamed(graphs: Graphs, names: string[]): GraphEntry[] {
  const patterns = names.map((name) => name.replace(GRAPH_NAMESPACE, "").replace(/^graph:/, ""));
  const unknown = patterns.find((pattern) => !graphs.has(pattern));
  if (unknown !== undefined)
    throw new TagloomError("not-found", `No graph is named "${unknown}". \`tagloom status --graphs\` lists them.`);
  return graphs.entries(...patterns);
}

async function* batchesOf(graphs: Graphs, entries: GraphEntry[], format: RdfFormat): AsyncGenerator<TripleBatch> {
  const retracted = retractedGraphs(graphs).filter((entry) => !entries.includes(entry));
  for (const part of keepsGraphs(format) ? entries.map((entry) => [entry]) : disjointParts(entries)) {
    for await (const text of distinctTriples(graphs, part, retracted))
      yield { triples: triplesIn(text), graph: graphIri(part[0].name) };
  }
}

/** The effective view, or chosen graphs, as pieces of text. */
export async function* exportRdf(
  project: Readable,
  { format = "ttl", graphs: names }: ExportOptions = {},
): AsyncGenerator<string> {
  const graphs = await project.read();
  yield* serialise(batchesOf(graphs, names?.length ? graphsNamed(graphs, names) : viewGraphs(graphs), format), format);
}

export interface OntologyExport {
  text: string;
  /** The triples by which it differs from the imported ontology, in N-Triples. */
  added: string[];
  removed: string[];
}

/**
 * The imported ontology, whole, with the accepted changes and no others. A project with no ontology gives its taxonomy
 * as SKOS.
 */
export async function exportOntology(project: Readable, format: RdfFormat = "ttl"): Promise<OntologyExport> {
  const graphs = await project.read();
  const imported = graphs.entries("ontology");
  const entries = imported.length
    ? [...imported, ...graphs.entries("amendments")]
    : graphs.entries("concepts", "taxonomy");
  const bySubject = new Map<string, Triple[]>();
  for await (const { triples } of batchesOf(graphs, entries, "nt")) {
    for (const triple of triples) obtain(bySubject, triple.subject, () => []).push(triple);
  }
  const prefixes = imported.length ? Object.assign({}, ...imported.map(({ details }) => details?.prefixes)) : PREFIXES;
  let text = "";
  for await (const piece of serialise([{ triples: [...bySubject.values()].flat() }], format, prefixes)) text += piece;
  const linesOf = async (...names: string[]) =>
    (await Promise.all(names.map((name) => graphs.triples(name)))).flat().map((triple) => `${formatTriple(triple)} .`);
  return { text, added: await linesOf("amendments"), removed: await linesOf("retracted:concepts", "retracted:edges") };
}
