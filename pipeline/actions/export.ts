import { TagloomError } from "../errors.js";
import type { RdfFormat, TripleBatch } from "../rdf/formats.js";
import { keepsGraphs, serialise } from "../rdf/serialise.js";
import { triplesIn } from "../rdf/triple.js";
import { GRAPH_NAMESPACE, graphIri } from "../rdf/vocabulary.js";
import type { GraphEntry } from "../store/folder/manifest.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { disjointParts, distinctTriples, linesToParse, retractedGraphs, viewGraphs } from "../store/view.js";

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

const retractedFrom = (graphs: Graphs, entries: GraphEntry[]): GraphEntry[] =>
  retractedGraphs(graphs).filter((entry) => !entries.includes(entry));

export async function* batchesOf(
  graphs: Graphs,
  entries: GraphEntry[],
  format: RdfFormat,
): AsyncGenerator<TripleBatch> {
  const retracted = retractedFrom(graphs, entries);
  for (const part of keepsGraphs(format) ? entries.map((entry) => [entry]) : disjointParts(entries)) {
    for await (const text of linesToParse(graphs, part, retracted))
      yield { triples: triplesIn(text), graph: graphIri(part[0].name) };
  }
}

/** The graphs' files need no parsing to be N-Triples. */
export async function* nTriplesOf(graphs: Graphs, entries: GraphEntry[]): AsyncGenerator<Buffer> {
  for (const part of disjointParts(entries)) yield* distinctTriples(graphs, part, retractedFrom(graphs, entries));
}

/** The effective view, or chosen graphs, as pieces of text. */
export async function* exportRdf(
  project: Readable,
  { format = "ttl", graphs: names }: ExportOptions = {},
): AsyncGenerator<string> {
  const graphs = await project.read();
  const entries = names?.length ? graphsNamed(graphs, names) : viewGraphs(graphs);
  if (format !== "nt") return yield* serialise(batchesOf(graphs, entries, format), format);
  for await (const lines of nTriplesOf(graphs, entries)) yield lines.toString();
}
