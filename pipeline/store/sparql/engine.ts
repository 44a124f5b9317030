import type { Query } from "sparqljs";
import { TagloomError } from "../../errors.js";
import type { GraphEntry } from "../folder/manifest.js";
import type { Graphs } from "../graphs.js";
import type { RdfFormat, ResultFormat } from "../rdf/formats.js";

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
  query(query: Query, dataset: Dataset, format: ResultFormat | RdfFormat): Promise<string>;
  /** Called before a revision is committed. Throwing leaves the project as it was. */
  prepare?(graphs: Graphs): Promise<void>;
  /** Called after a commit, to let go of what no reader needs. */
  sweep?(graphs: Graphs): Promise<void>;
  close(): void;
}

/** Oxigraph's WebAssembly build has 4 GB, and dies at about 13M quads. */
export const EMBEDDED_QUAD_LIMIT = 10_000_000;

export const countTriples = (entries: GraphEntry[]): number => entries.reduce((sum, { triples }) => sum + triples, 0);

export function requireRoomInEmbeddedStore(entries: GraphEntry[]): void {
  const quads = countTriples(entries);
  if (quads <= EMBEDDED_QUAD_LIMIT) return;
  const sizes = `${quads.toLocaleString("en")} quads, and the embedded store holds ${EMBEDDED_QUAD_LIMIT.toLocaleString("en")}`;
  throw new TagloomError("limit", `This needs ${sizes}. Keep the project in a SPARQL store with --store URL.`);
}
