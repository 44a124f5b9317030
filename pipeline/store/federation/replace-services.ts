import type { Pattern, Query, ServicePattern } from "sparqljs";
import { certainVariables, group, isAggregated, variablesIn } from "../sparql/patterns.js";
import { isExistsTest, nodesOf } from "../sparql/syntax.js";

/** Gives the rows of a SERVICE clause as a pattern. Only rows that join with a solution of `context` are needed. */
export type ServiceAnswerer = (service: ServicePattern, context: Pattern[]) => Promise<Pattern>;

interface Scope {
  answer: ServiceAnswerer;
  /** What the present group will be joined with. */
  outer: Pattern[];
  /** Puts patterns of the present group back under the GRAPH clause that it stands in. */
  place: (patterns: Pattern[]) => Pattern;
}

const UNREPEATABLE = new Set(["rand", "uuid", "struuid", "bnode", "now", "exists", "notexists"]);

/**
 * Replaces each SERVICE clause of `query` with its rows, from left to right: a semi-join. Left to itself an engine
 * may fetch the whole remote pattern, which for `OPTIONAL { SERVICE … }` on a large endpoint cannot succeed.
 */
export function replaceServices(query: Query, answer: ServiceAnswerer): Promise<void> {
  return replaceInQuery(query, { answer, outer: [], place: group });
}

async function replaceInQuery(query: Query, scope: Scope): Promise<void> {
  const { where = [], values, ...clauses } = query;
  // A closing VALUES block joins after grouping, so it narrows the pattern only where there is none.
  await replaceInGroup(where, { ...scope, outer: values && !isAggregated(query) ? [{ type: "values", values }] : [] });
  await replaceInExpressions(clauses, { ...scope, outer: [] });
}

async function replaceInGroup(patterns: Pattern[], scope: Scope): Promise<void> {
  for (const [index, pattern] of patterns.entries()) {
    if (pattern.type === "filter") continue;
    const joined = { ...scope, outer: [...scope.outer, scope.place(partners(patterns, index, true))] };
    // What lies outside the group must not narrow these: it would change which of the group's solutions find a match.
    const attached = { ...scope, outer: [scope.place(partners(patterns, index, false))] };
    switch (pattern.type) {
      case "service":
        patterns[index] = await scope.answer(pattern, joined.outer);
        break;
      case "group":
        await replaceInGroup(pattern.patterns, joined);
        break;
      case "graph":
        await replaceInGroup(pattern.patterns, { ...joined, place: (inner) => ({ ...pattern, patterns: inner }) });
        break;
      case "union":
        pattern.patterns = pattern.patterns.map((branch) => (branch.type === "group" ? branch : group([branch])));
        for (const branch of pattern.patterns) await replaceInGroup([branch], joined);
        break;
      case "optional":
      case "minus":
        await replaceInGroup(pattern.patterns, attached);
        break;
      case "query":
        await replaceInQuery(pattern, scope);
        break;
      case "bind":
        await replaceInExpressions(pattern.expression, attached);
    }
  }
  const whole = { ...scope, outer: [scope.place(partners(patterns, patterns.length, false))] };
  for (const pattern of patterns) if (pattern.type === "filter") await replaceInExpressions(pattern.expression, whole);
}

async function replaceInExpressions(node: unknown, scope: Scope): Promise<void> {
  for (const { args } of nodesOf(node).filter(isExistsTest)) {
    if (!nodesOf(args).some(({ type }) => type === "service")) continue;
    const operands = args as Pattern[];
    operands[0] = group([operands[0]]);
    await replaceInGroup(operands, scope);
  }
}

/** The patterns of a group that the one at `index` must agree with, and the filters that those alone decide. */
function partners(patterns: Pattern[], index: number, lookAhead: boolean): Pattern[] {
  const found: Pattern[] = patterns.slice(0, index).filter((pattern) => pattern.type !== "filter");
  for (const pattern of lookAhead ? patterns.slice(index + 1) : []) {
    if (pattern.type === "optional" || pattern.type === "minus" || pattern.type === "bind") break;
    if (pattern.type === "bgp" || pattern.type === "values") found.push(pattern);
  }
  const certain = certainVariables(found);
  const isDecided = (pattern: Pattern): boolean =>
    pattern.type === "filter" && isRepeatable(pattern) && variablesIn(pattern).every((name) => certain.has(name));
  return [...found, ...patterns.filter(isDecided)];
}

function isRepeatable(pattern: Pattern): boolean {
  return !nodesOf(pattern).some((node) => UNREPEATABLE.has(String(node.operator).toLowerCase()));
}
