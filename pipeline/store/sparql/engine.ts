import type { Query } from "sparqljs";
import { TagloomError } from "../../errors.js";
import type { AnswerFormat } from "../../rdf/formats.js";
import { count } from "../../text/count.js";
import type { GraphEntry } from "../folder/manifest.js";
import type { Graphs } from "../graphs.js";

/** A value to bind: an IRI, a literal, or a plain string or number. */
export type Value = { iri: string } | { text: string; language?: string } | string | number;

/** Rows of values by variable name, without the question mark. */
export type Bindings = Record<string, Value>[];

/** One solution: each bound variable's IRI or lexical form. */
export type Row = Record<string, string>;

/** What a query runs over. The default graph is the merge of `defaultGraphs`, each triple once, less `retracted`. */
export interface Dataset {
  graphs: Graphs;
  defaultGraphs: GraphEntry[];
  retracted: GraphEntry[];
  namedGraphs: GraphEntry[];
}

/** Answers SPARQL over a project's graphs: Oxigraph in this process, or a store elsewhere. */
export interface Engine {
  /** The query has no FROM clause: the dataset says what it sees. */
  query(query: Query, dataset: Dataset, format: AnswerFormat): Promise<string>;
  /** Called before a revision is committed. Throwing leaves the project as it was. */
  prepare?(graphs: Graphs): Promise<void>;
  /** Called after a commit, to let go of what no reader needs. */
  sweep?(graphs: Graphs): Promise<void>;
  close(): void;
}

/** Oxigraph's WebAssembly build dies at 4 GB. The rest is left for queries. */
export const EMBEDDED_MEMORY_LIMIT = 3e9;

/** About what Oxigraph needs to hold the graphs, as measured: so much for each quad, and most of their text. */
export const memoryFor = (entries: GraphEntry[]): number =>
  entries.reduce((sum, { triples, bytes }) => sum + 230 * triples + 0.8 * bytes, 0);

export function requireRoomInEmbeddedStore(entries: GraphEntry[]): void {
  const needed = memoryFor(entries);
  if (needed <= EMBEDDED_MEMORY_LIMIT) return;
  const quads = count(
    entries.reduce((sum, { triples }) => sum + triples, 0),
    "quad",
  );
  const sizes = `${quads} need about ${(Math.ceil(needed / 1e8) / 10).toFixed(1)} GB, and the embedded store has ${EMBEDDED_MEMORY_LIMIT / 1e9}`;
  throw new TagloomError("limit", `${sizes}. Keep the project in a SPARQL store with --store URL.`);
}
