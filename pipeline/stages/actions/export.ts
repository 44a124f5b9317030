import { obtain } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { GraphEntry } from "../../store/folder/manifest.js";
import { covers, type Graphs, type Readable } from "../../store/graphs.js";
import type { RdfFormat } from "../../store/rdf/formats.js";
import { keepsGraphs, serialise, type TripleBatch } from "../../store/rdf/serialise.js";
import { formatTriple, parseLines, type Triple } from "../../store/rdf/triple.js";
import { GRAPH_NAMESPACE, graphIri, PREFIXES } from "../../store/rdf/vocabulary.js";
import { effectiveTriples, retractedGraphs, viewGraphs } from "../../store/view.js";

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

/** Sources overlap each other and the graphs derived from an ontology; other graphs hold each triple alone. */
function repeatFilter(entries: GraphEntry[]): (entry: GraphEntry, triple: Triple) => boolean {
  const count = (kind: string) => entries.filter(({ name }) => covers(kind, name)).length;
  const anyMayRepeat = count("ontology") + count("reference") > 0;
  const seen = new Set<string>();
  return ({ name }, triple) => {
    const mayRepeat = covers("catalogue", name) || covers("columns", name) ? count("catalogue") > 1 : anyMayRepeat;
    return !mayRepeat || seen.size < seen.add(formatTriple(triple)).size;
  };
}

async function* batchesOf(graphs: Graphs, entries: GraphEntry[], format: RdfFormat): AsyncGenerator<TripleBatch> {
  const isFirst = keepsGraphs(format) ? () => true : repeatFilter(entries);
  const retracted = retractedGraphs(graphs).filter((entry) => !entries.includes(entry));
  for await (const { entry, text } of effectiveTriples(graphs, entries, retracted)) {
    const triples: Triple[] = [];
    parseLines(text, (triple) => isFirst(entry, triple) && triples.push(triple));
    yield { triples, graph: graphIri(entry.name) };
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
