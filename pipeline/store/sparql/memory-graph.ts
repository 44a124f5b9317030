import type { Term } from "@rdfjs/types";
import oxigraph from "oxigraph";
import type { Query } from "sparqljs";
import { messageOf, TagloomError } from "../../errors.js";
import { type AnswerFormat, mediaTypeOf, RDF_FORMATS } from "../../rdf/formats.js";
import type { Bindings, Row } from "./engine.js";
import { boundQuery, rowsOf } from "./query-files.js";
import { repairForOxigraph } from "./repairs/oxigraph.js";
import { marked, markedTerm, unmarked } from "./repairs/written-literals.js";
import { mapTerms, writeQuery } from "./syntax.js";

function refuseIfOutOfMemory(error: unknown): void {
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
  throw new TagloomError(
    "limit",
    "This needs more memory than the embedded store has. Narrow the query, add a LIMIT, or use --store URL.",
  );
}

/** An Oxigraph store. Its memory is outside the garbage collector's sight, so `free` it. */
export class MemoryGraph {
  readonly store: oxigraph.Store = new oxigraph.Store();
  #hasMarks = false;

  /** Takes N-Triples that Tagloom wrote or checked, whole or in pieces. */
  constructor(nTriples: string | Iterable<string | Buffer> = []) {
    this.load(nTriples, "nt");
  }

  /** One call for all the pieces, because each call renames blank nodes. */
  load(text: string | Iterable<string | Buffer>, format: "nt" | "nq"): void {
    try {
      this.store.load(this.#withMarks(typeof text === "string" ? [text] : text), {
        format: RDF_FORMATS[format],
        lenient: true,
      });
    } catch (error) {
      refuseIfOutOfMemory(error);
      throw error;
    }
  }

  /** Results come as text: Oxigraph's term objects leak, and slow every later query. */
  query(query: Query, format: AnswerFormat, namedGraphs: string[] = []): string {
    const facts = { namedGraphs, hasMarks: this.#hasMarks, isInDefaultGraph: (node: Term) => this.#mentions(node) };
    const text = writeQuery(repairForOxigraph(query, facts));
    const results_format = mediaTypeOf(format);
    const named_graphs = namedGraphs.map((value) => ({ termType: "NamedNode", value }) as oxigraph.NamedNode);
    try {
      return unmarked(this.store.query(text, { results_format, named_graphs }) as string);
    } catch (error) {
      refuseIfOutOfMemory(error);
      // The place that Oxigraph names is in the rewritten text, and what it lists before the cause is noise.
      const cause =
        /\b(?:The|A|BIND|SELECT) [A-Za-z ]{12,}/.exec(messageOf(error))?.[0] ?? messageOf(error).split("\n")[0];
      throw new TagloomError("query", `The query cannot be run: ${cause}`);
    }
  }

  /** Runs queries/NAME.rq, a SELECT, once for each row of `values`. */
  select(queryName: string, values?: Bindings): Row[] {
    return rowsOf(this.query(boundQuery(queryName, values), "json"));
  }

  free(): void {
    (this.store as unknown as { free(): void }).free();
  }

  *#withMarks(pieces: Iterable<string | Buffer>): Generator<string | Buffer> {
    for (const piece of pieces) {
      const text = piece.includes("^^<") ? piece.toString() : "";
      const stored = marked(text);
      this.#hasMarks ||= stored.length > text.length;
      yield stored.length > text.length ? stored : piece;
    }
  }

  #mentions(node: Term): boolean {
    const asked = mapTerms(boundQuery("mentions-node"), (term) =>
      term.termType === "NamedNode" ? markedTerm(node) : term,
    );
    return this.store.query(writeQuery(asked)) === true;
  }
}
