import type { Query } from "sparqljs";
import { givesTriples, query } from "../../actions/query.js";
import { TagloomError } from "../../errors.js";
import { RDF_FORMATS, type RdfFormat, RESULT_FORMATS, type ResultFormat } from "../../rdf/formats.js";
import type { Graphs } from "../../store/graphs.js";
import type { DatasetDescription } from "../../store/sparql/dataset.js";
import { nodesOf, parseQuery } from "../../store/sparql/syntax.js";
import { namedNode } from "../../store/sparql/terms.js";
import { number } from "../../text/count.js";
import { type Move, movedIri } from "../rebase.js";
import { graphsOf, projectAt } from "../snapshot.js";
import type { ViewSnapshot } from "../views.js";

export interface QueryRequest {
  text: string;
  dataset?: DatasetDescription;
  /** What the client accepts for each kind of query. Only the worker finds out which kind this is. */
  formats: { table?: ResultFormat; triples?: RdfFormat };
}

export interface QueryTask extends QueryRequest {
  allowedHosts: string[];
  maxResultBytes: number;
}

/** The result or, if the client accepts none of its forms, those forms. */
export type ProtocolAnswer = { mediaType: string; body: string } | { offered: string[] };

let current: { graphs: Graphs; move: Move };

/** Takes a view in place of the last one, and has it in the store before any query's time starts. */
export async function load(snapshot: ViewSnapshot): Promise<void> {
  await projectAt(snapshot).close();
  current = { graphs: graphsOf(snapshot), move: snapshot.move };
  await query(current.graphs, "ASK {}");
}

/** Commands print the stored IRIs, so a server on another port takes those for its own. */
function moveIris(parsed: Query, move: Move): void {
  for (const node of nodesOf(parsed)) {
    for (const [key, child] of Object.entries(node)) {
      const term = child as { termType?: string; value: string } | undefined;
      if (term?.termType === "NamedNode") node[key] = namedNode(movedIri(term.value, move));
    }
  }
}

export async function answer({ text, formats, maxResultBytes, ...options }: QueryTask): Promise<ProtocolAnswer> {
  const { graphs, move } = current;
  const parsed = parseQuery(text, undefined, graphs.base);
  if (move.from !== move.to && text.includes(move.from)) moveIris(parsed, move);
  const format = givesTriples(parsed) ? formats.triples : formats.table;
  if (!format) return { offered: Object.values(givesTriples(parsed) ? RDF_FORMATS : RESULT_FORMATS) };
  const { mediaType, body } = await query(graphs, parsed, { format, ...options });
  if (Buffer.byteLength(body) <= maxResultBytes) return { mediaType, body };
  const limit = `the server's size limit of ${number(maxResultBytes)} bytes`;
  throw new TagloomError("limit", `The result is over ${limit}. Page it with LIMIT and OFFSET, or fetch a dump.`);
}
