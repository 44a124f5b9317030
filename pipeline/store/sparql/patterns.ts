import sparqljs, { type Pattern, type SelectQuery, type Term } from "sparqljs";
import { nodesOf } from "./syntax.js";
import { variable } from "./terms.js";

export const group = (patterns: Pattern[]): Pattern => ({ type: "group", patterns });

export const NO_SOLUTIONS: Pattern = { type: "values", values: [] };

/** A SELECT of the columns, each written "?name", or of every variable when there are none. */
export function select(where: Pattern[], columns: string[] = []): SelectQuery {
  const named = columns.map((column) => variable(column.slice(1)));
  const variables: SelectQuery["variables"] = named.length > 0 ? named : [new sparqljs.Wildcard()];
  return { type: "query", queryType: "SELECT", prefixes: {}, variables, where };
}

/** Whether a node is a query or a subquery that groups its solutions. */
export function isAggregated(node: object): boolean {
  const { type, group, variables, having, order } = node as SelectQuery;
  return (
    type === "query" &&
    (group !== undefined || nodesOf([variables, having, order]).some((part) => part.type === "aggregate"))
  );
}

export function variablesIn(root: unknown): string[] {
  const terms = nodesOf(root).flatMap((node) => Object.values(node) as (Term | undefined)[]);
  return terms.flatMap((term) => (term?.termType === "Variable" ? [term.value] : []));
}

/** The variables that have a value in every solution of a group. */
export function certainVariables(patterns: Pattern[]): Set<string> {
  return new Set(patterns.flatMap(certainIn));
}

function certainIn(pattern: Pattern): string[] {
  switch (pattern.type) {
    case "bgp":
      return variablesIn(pattern.triples);
    case "group":
    case "graph":
      return pattern.patterns.flatMap(certainIn);
    case "union":
      return pattern.patterns.map(certainIn).reduce((common, branch) => common.filter((name) => branch.includes(name)));
    case "values":
      return Object.keys(pattern.values[0] ?? {})
        .filter((column) => pattern.values.every((row) => row[column]))
        .map((column) => column.slice(1));
    case "query":
      return (pattern.where ?? []).flatMap(certainIn).filter((name) => projects(pattern, name));
    default:
      return [];
  }
}

function projects(query: SelectQuery, name: string): boolean {
  return query.variables.some(
    (column) => "termType" in column && (column.termType === "Wildcard" || column.value === name),
  );
}
