import type { Term } from "@rdfjs/types";
import sparqljs, { type Expression, type Query, type Triple } from "sparqljs";
import { messageOf, TagloomError } from "../../errors.js";
import { PREFIXES } from "../../rdf/vocabulary.js";
import { NOTHING_IRI, prescan, tooDeep } from "./prescan.js";
import { namedNode, variable } from "./terms.js";

export const MAX_QUERY_LENGTH = 1_000_000;

/** Oxigraph evaluates on a fixed stack, which a deeper query would overflow. */
const MAX_QUERY_DEPTH = 400;

/** It also nests the patterns of a group or a union, one inside the next. */
const MAX_PATTERNS = 500;

/** A node of a parsed query. Terms are leaves. */
export type SyntaxNode = Record<string, unknown>;

const isBranch = (value: unknown): value is SyntaxNode => value instanceof Object && !("termType" in value);

/** Every object in a parsed query, parents first. Terms are left out. */
export function nodesOf(root: unknown): SyntaxNode[] {
  const nodes = isBranch(root) ? [root] : [];
  for (const node of nodes) for (const child of Object.values(node)) if (isBranch(child)) nodes.push(child);
  return nodes;
}

/** A copy of a parsed query, in which `replace` has seen each node after its children. */
export function rewrite<Node>(node: Node, replace: (copy: SyntaxNode, original: SyntaxNode) => unknown): Node {
  if (Array.isArray(node)) return node.map((child) => rewrite(child, replace)) as Node;
  if (!isBranch(node)) return node;
  const copy = Object.fromEntries(Object.entries(node).map(([key, child]) => [key, rewrite(child, replace)]));
  return replace(copy, node) as Node;
}

/** A copy of a parsed query with each term replaced. */
export function mapTerms<Node>(node: Node, replace: (term: Term) => unknown): Node {
  if (Array.isArray(node)) return node.map((child) => mapTerms(child, replace)) as Node;
  if (!isBranch(node)) return (node instanceof Object ? replace(node as unknown as Term) : node) as Node;
  return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, mapTerms(child, replace)])) as Node;
}

export const operation = (operator: string, ...args: unknown[]): Expression =>
  ({ type: "operation", operator, args }) as Expression;

export const isExistsTest = ({ operator }: SyntaxNode): boolean => operator === "exists" || operator === "notexists";

function requireShallow(query: Query): void {
  let level: SyntaxNode[] = isBranch(query) ? [query] : [];
  for (let depth = 0; level.length; depth++) {
    if (depth > MAX_QUERY_DEPTH) throw tooDeep();
    if (
      level.some(
        ({ where, patterns = where, triples, items }) =>
          ((patterns ?? triples ?? items ?? []) as []).length > MAX_PATTERNS,
      )
    ) {
      throw new TagloomError(
        "limit",
        `The query has more than ${MAX_PATTERNS} patterns in a row. VALUES can list more.`,
      );
    }
    level = level.flatMap((node) => Object.values(node).filter(isBranch));
  }
}

/** sparqljs leaves the backslashes of a prefixed name, such as `dbr:Java_\(programming_language\)`, in its IRI. */
function unescapeNames(query: Query): void {
  const children = nodesOf(query).flatMap((node) => Object.values(node)) as (SyntaxNode | undefined)[];
  for (const term of children.flatMap((child) => [child, child?.datatype as SyntaxNode | undefined])) {
    if (term?.termType === "NamedNode") term.value = (term.value as string).replace(/\\([^uU])/g, "$1");
  }
}

/** Takes out the triples that `prescan` added. */
function withoutFillers(query: Query): Query {
  const own = (triples: unknown) =>
    (triples as Triple[]).filter(({ predicate }) => (predicate as Term).value !== NOTHING_IRI);
  return rewrite(query, (node) => {
    if (node.template) return { ...node, template: own(node.template) };
    return node.type === "bgp" ? { ...node, triples: own(node.triples) } : node;
  });
}

function explain(error: unknown): string {
  const { hash } = error as { hash?: { line: number; token: string; text: string } };
  if (!hash) return messageOf(error);
  const found = hash.token === "EOF" ? "the query ends too soon" : `did not expect ${JSON.stringify(hash.text)}`;
  const [, excerpt, pointer] = messageOf(error).split("\n");
  return `line ${hash.line + 1}: ${found}\n  ${excerpt}\n  ${pointer}`;
}

/** Parses a query, with the common prefixes predeclared. `origin` names it in errors. */
export function parseQuery(text: string, origin = "The query", baseIRI?: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new TagloomError("limit", `${origin} is longer than ${MAX_QUERY_LENGTH.toLocaleString("en")} characters.`);
  }
  let parsed: sparqljs.SparqlQuery;
  try {
    parsed = new sparqljs.Parser({ prefixes: { ...PREFIXES }, baseIRI }).parse(prescan(text, baseIRI));
  } catch (error) {
    if (error instanceof TagloomError) throw error;
    throw new TagloomError("query", `${origin} is not valid SPARQL: ${explain(error)}`);
  }
  if (parsed.type === "update")
    throw new TagloomError("query", "Updates are refused: queries can only read a project.");
  if (parsed.type !== "query") throw new TagloomError("query", `${origin} is empty.`);
  requireShallow(parsed);
  if (text.includes("\\")) unescapeNames(parsed);
  return parsed.queryType === "CONSTRUCT" ? withoutFillers(parsed) : parsed;
}

/** Rewrites the forms that sparqljs's generator would write back wrongly. */
function forGenerator(node: SyntaxNode): unknown {
  const { type, operator, having, values } = node;
  const [first, ...rest] = (node.args ?? []) as SyntaxNode[];
  // It joins several HAVING conditions with nothing between them.
  if (Array.isArray(having)) return { ...node, having: [having.reduce((all, next) => operation("&&", all, next))] };
  // It cannot write `!()`, which excludes no property.
  if (node.pathType === "!" && (node.items as unknown[]).flat().length === 0) return { ...node, items: [NOTHING] };
  // It leaves the left side of IN without parentheses.
  if ((operator === "in" || operator === "notin") && first.type === "operation") {
    return operation(operator, operation("coalesce", first), ...rest);
  }
  // It writes an empty VALUES without its variables.
  if (type === "values" && (values as unknown[]).length === 0) {
    return { type: "group", patterns: [{ type: "filter", expression: operation("bound", NEVER_BOUND) }] };
  }
  return node;
}

export const NOTHING = namedNode(NOTHING_IRI);

const NEVER_BOUND = variable("tagloom_never_bound");

/** The query as text, with full IRIs and every operation in parentheses. */
export function writeQuery(query: Query): string {
  return new sparqljs.Generator().stringify({ ...rewrite(query, forGenerator), prefixes: {} });
}

export const usesService = (query: Query): boolean => nodesOf(query).some(({ type }) => type === "service");
