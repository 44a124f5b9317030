import type { Term } from "@rdfjs/types";
import type { GraphPattern, Pattern, Query } from "sparqljs";
import { TagloomError } from "../../../errors.js";
import { xsd } from "../../../rdf/vocabulary.js";
import { inEachGraph } from "../each-graph.js";
import { group, isAggregated, select, variablesIn } from "../patterns.js";
import { isExistsTest, NOTHING, nodesOf, operation, rewrite, type SyntaxNode } from "../syntax.js";
import { literal } from "../terms.js";
import { withExactArithmetic } from "./arithmetic.js";
import { withPathsSpelledOut } from "./property-paths.js";
import { seeingThroughMarks } from "./written-literals.js";

/** What the repairs need to know of the store. */
export interface StoreFacts {
  namedGraphs: string[];
  hasMarks: boolean;
  isInDefaultGraph(node: Term): boolean;
}

/** Oxigraph drops the one row of a count when it can prove that nothing matches. It cannot prove that of a triple. */
function withRowForNoMatch(query: SyntaxNode): SyntaxNode {
  const nothing = { type: "bgp", triples: [{ subject: NOTHING, predicate: NOTHING, object: NOTHING }] };
  return { ...query, where: [{ type: "union", patterns: [group(query.where as Pattern[]), nothing] }] };
}

/** In `OPTIONAL { { … FILTER } }` Oxigraph lets the filter see the variables outside. It does not through a subquery. */
function withFilterKeptInside(pattern: Pattern): Pattern {
  if (pattern.type !== "group") return pattern;
  const hasFilter = pattern.patterns.some(({ type }) => type === "filter");
  return group(hasFilter ? [select(pattern.patterns)] : pattern.patterns.map(withFilterKeptInside));
}

/** Oxigraph gives the graph's name to each triple of the pattern, which is right only where there is nothing else. */
function isTriplesOnly({ name, patterns }: GraphPattern): boolean {
  const [first, ...rest] = patterns;
  const isPlainFilter = (pattern: Pattern) => pattern.type === "filter" && !nodesOf(pattern).some(isExistsTest);
  return first?.type === "bgp" && rest.every(isPlainFilter) && !variablesIn(rest).includes(name.value);
}

/** Federation makes blank nodes again `byLabel`, and counts on Oxigraph's giving one label one node throughout. */
const isLabelledBnode = ({ operator, args, byLabel }: SyntaxNode): boolean =>
  `${operator}`.toLowerCase() === "bnode" && (args as unknown[]).length > 0 && !byLabel;

/** Oxigraph's parser reads a call twice when its last argument is left out, so nested calls would take 2^depth. */
const LAST_ARGUMENTS: Record<string, [place: number, value: Term]> = {
  substr: [2, literal("2147483647", xsd("integer"))],
  regex: [2, literal("")],
  replace: [3, literal("")],
};

/** Rewrites what Oxigraph 0.5 answers wrongly. Writing the result as text also cures its right-associating arithmetic. */
export function repairForOxigraph(query: Query, store: StoreFacts): Query {
  const nodes = nodesOf(query);
  if (nodes.filter(isLabelledBnode).length > 1) {
    const advice = "BIND it to a variable once, or use BNODE() with no argument.";
    throw new TagloomError("query", `BNODE with a label is supported only once in a query. ${advice}`);
  }
  const isInGraph = nodes.some(({ type }) => type === "graph") ? () => false : store.isInDefaultGraph;
  const names = new Map(store.namedGraphs.map((iri) => [iri, iri]));
  const repaired = rewrite(withPathsSpelledOut(query, isInGraph), (node) => {
    if (isAggregated(node) && !node.group) return withRowForNoMatch(node);
    if (node.type === "optional") return { ...node, patterns: (node.patterns as Pattern[]).map(withFilterKeptInside) };
    if (node.type === "graph") return isTriplesOnly(node as never) ? node : inEachGraph(node as never, names);
    const [place, last] = LAST_ARGUMENTS[node.operator as string] ?? [];
    if (last) return { ...node, args: [...(node.args as unknown[]), last].slice(0, place + 1) };
    // A label stands for a new node in each solution, and need not be fit for N-Triples.
    if (isLabelledBnode(node)) {
      return operation(
        "BNODE",
        operation("concat", operation("struuid"), operation("md5", ...(node.args as unknown[]))),
      );
    }
    return node;
  });
  // GROUP_CONCAT gives a plain string, and Oxigraph keeps a language that all its parts share.
  return rewrite(withExactArithmetic(seeingThroughMarks(repaired, store.hasMarks)), (node) =>
    node.aggregation === "group_concat" ? operation("str", node) : node,
  );
}
