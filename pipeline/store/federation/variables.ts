import type { Pattern, SelectQuery, Term } from "sparqljs";
import { nodesOf } from "../sparql/syntax.js";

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
