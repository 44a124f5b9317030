import type { Query, SelectQuery } from "sparqljs";
import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { isAggregated, select, variablesIn } from "../sparql/patterns.js";
import { isExistsTest, nodesOf, type SyntaxNode } from "../sparql/syntax.js";
import { asPattern, type Solution } from "./rows.js";

export interface Selectors {
  fromSources(query: SelectQuery): Promise<Solution[]>;
  fromStore(query: SelectQuery): Promise<Solution[]>;
}

/**
 * Comunica makes a whole aggregate unbound when one of its rows lacks the value, so it only matches patterns, and the
 * store does the grouping. A query that groups gets its solutions in place of its pattern, and such a subquery its rows.
 */
export async function fetchWhatIsGrouped(query: Query, { fromSources, fromStore }: Selectors): Promise<void> {
  const nodes = nodesOf(query);
  const inGraphs = nodesOf(nodes.filter(({ type }) => type === "graph"));
  for (const node of nodes.filter(isAggregated).reverse()) {
    const { where = [], values, ...clauses } = node as unknown as SelectQuery;
    if (inGraphs.includes(node) || nodesOf(clauses).some(isExistsTest)) {
      throw new TagloomError(
        "query",
        "With a remote --source, a query that groups may not stand inside GRAPH, nor have EXISTS outside its WHERE.",
      );
    }
    const countsWholeRows = nodesOf(clauses).some(
      ({ distinct, expression }) => distinct && (expression as SyntaxNode)?.termType === "Wildcard",
    );
    const columns = countsWholeRows ? [] : unique(variablesIn(clauses)).map((name) => `?${name}`);
    node.where = [asPattern(await fromSources(select(where, columns)))];
    if (node === (query as unknown)) return;
    const rows = await fromStore(node as unknown as SelectQuery);
    for (const key of Object.keys(node)) delete node[key];
    Object.assign(node, select([asPattern(rows)]));
  }
}
