import type { NamedNode } from "@rdfjs/types";
import type { BgpPattern, Pattern, Query, Term, Triple } from "sparqljs";
import { xsd } from "../../rdf/vocabulary.js";
import { matchesZeroLength } from "./paths.js";
import { NOTHING, nodesOf, operation, rewrite, type SyntaxNode } from "./syntax.js";
import { literal, namedNode } from "./terms.js";

const isArithmetic = ({ type, operator }: SyntaxNode): boolean =>
  type === "operation" && ["+", "-", "*", "/"].includes(operator as string);

function inDoubles(expression: SyntaxNode): unknown {
  if (!isArithmetic(expression)) return operation("*", expression, literal("1", xsd("double")));
  return operation(expression.operator as string, ...(expression.args as SyntaxNode[]).map(inDoubles));
}

const scales = (expression: SyntaxNode): boolean =>
  isArithmetic(expression) &&
  (["*", "/"].includes(expression.operator as string) || (expression.args as SyntaxNode[]).some(scales));

/**
 * Oxigraph leaves some decimal products and quotients unbound, such as 0 * 0.5. Those are done again in doubles.
 * A true error stays one, since neither text nor infinity casts to a decimal.
 */
function withDecimalFallback(expression: SyntaxNode, original: SyntaxNode): unknown {
  const fallback = { type: "functionCall", function: namedNode(xsd("decimal")), args: [inDoubles(original)] };
  return operation("coalesce", expression, fallback);
}

/** Oxigraph finds nothing for `<x> p* ?y` when x is not in the graph, where the answer is x itself. */
function withZeroLengthMatches({ triples }: BgpPattern, isInGraph: (node: NamedNode) => boolean): Pattern {
  const plain: Triple[] = [];
  const unions: Pattern[] = [];
  for (const triple of triples) {
    const ends = [triple.subject, triple.object];
    const node = ends.find((end) => end.termType === "NamedNode");
    const variable = ends.find((end) => end.termType === "Variable");
    const isNode = ({ termType, value }: Term) => termType === "NamedNode" && value === node?.value;
    if (ends.every(isNode) && matchesZeroLength(triple.predicate)) continue;
    if (!node || !variable || !matchesZeroLength(triple.predicate) || isInGraph(node)) {
      plain.push(triple);
      continue;
    }
    const path: Pattern = { type: "bgp", triples: [triple] };
    const itself: Pattern[] = [
      { type: "values", values: [{ [`?${variable.value}`]: node }] },
      { type: "filter", expression: operation("notexists", path) },
    ];
    unions.push({ type: "union", patterns: [path, { type: "group", patterns: itself }] });
  }
  const rest: Pattern = { type: "bgp", triples: plain };
  return unions.length ? { type: "group", patterns: [...unions, rest] } : rest;
}

/** Oxigraph gives one row where both sides of `a|b` match, and a union two. A blank node cannot span its branches. */
function withUnionsForAlternatives(pattern: Pattern): Pattern {
  if (pattern.type !== "bgp") return pattern;
  const branchesOf = ({ predicate }: Triple) =>
    "type" in predicate && predicate.pathType === "|" ? predicate.items : [];
  const hasBlank = ({ subject, object }: Triple) => [subject, object].some(({ termType }) => termType === "BlankNode");
  const divided = pattern.triples.filter((triple) => branchesOf(triple).length > 0 && !hasBlank(triple));
  if (divided.length === 0) return pattern;
  const unions = divided.map(
    (triple): Pattern => ({
      type: "union",
      patterns: branchesOf(triple).map((predicate) => ({ type: "bgp", triples: [{ ...triple, predicate }] })),
    }),
  );
  const rest = pattern.triples.filter((triple) => !divided.includes(triple));
  return { type: "group", patterns: [...unions, { type: "bgp", triples: rest }] };
}

const aggregates = (part: unknown): boolean => nodesOf(part).some(({ type }) => type === "aggregate");

/** Oxigraph drops the one row of a count when it can prove that nothing matches. It cannot prove that of a triple. */
function withRowForNoMatch(select: SyntaxNode): SyntaxNode {
  const nothing = { type: "bgp", triples: [{ subject: NOTHING, predicate: NOTHING, object: NOTHING }] };
  return { ...select, where: [{ type: "union", patterns: [{ type: "group", patterns: select.where }, nothing] }] };
}

/** Rewrites what Oxigraph 0.5 answers wrongly. Writing the result as text also cures its right-associating arithmetic. */
export function repairForOxigraph(query: Query, isInDefaultGraph: (node: NamedNode) => boolean): Query {
  const countsRows = aggregates(query) || (query.queryType === "SELECT" && !query.distinct);
  const divided = countsRows ? rewrite(query, (node) => withUnionsForAlternatives(node as unknown as Pattern)) : query;
  const nodes = nodesOf(divided);
  const operands = new Set(nodes.filter(isArithmetic).flatMap(({ args }) => args as unknown[]));
  const isInGraph = nodes.some(({ type }) => type === "graph") ? () => false : isInDefaultGraph;
  return rewrite(divided, (node, original) => {
    if (node.queryType === "SELECT" && !node.group && aggregates(node.variables)) return withRowForNoMatch(node);
    if (node.type === "bgp") return withZeroLengthMatches(node as unknown as BgpPattern, isInGraph);
    return !operands.has(original) && scales(original) ? withDecimalFallback(node, original) : node;
  });
}
