import type { Pattern, SelectQuery } from "sparqljs";

/** Every node of a parsed query, at any depth. */
export function* nodesOf(node: unknown): Generator<Record<string, unknown>> {
  if (typeof node !== "object" || node === null) return;
  if (!Array.isArray(node)) yield node as Record<string, unknown>;
  if (!("termType" in node)) for (const child of Object.values(node)) yield* nodesOf(child);
}

export function variablesIn(node: unknown): string[] {
  return [...nodesOf(node)].filter((term) => term.termType === "Variable").map((term) => term.value as string);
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
