import type { Term } from "@rdfjs/types";
import type { GraphPattern, Pattern } from "sparqljs";
import { TagloomError } from "../../errors.js";
import { group, NO_SOLUTIONS } from "./patterns.js";
import { mapTerms, NOTHING, nodesOf } from "./syntax.js";
import { blankNode, namedNode } from "./terms.js";

/** Clauses inside one another multiply. */
const MAX_EXPANDED_NODES = 200_000;

/**
 * A GRAPH clause as the standard defines it: the pattern is matched in each graph on its own, and only then joined
 * with the graph's name. `stored` maps each graph's IRI to the name that the engine has for it.
 */
export function inEachGraph(clause: GraphPattern, stored: ReadonlyMap<string, string>): Pattern {
  const name = clause.name as Term;
  const reached = [...stored].filter(([iri]) => name.termType === "Variable" || iri === name.value);
  if (reached.length === 0) return group([NO_SOLUTIONS, { ...clause, name: NOTHING }]);
  if (nodesOf(clause).length * reached.length > MAX_EXPANDED_NODES) {
    throw new TagloomError(
      "limit",
      `GRAPH ?${name.value} holds too much to match in every graph. Name the graphs with FROM NAMED.`,
    );
  }
  const branches = reached.map(([iri, storedIri], index): Pattern => {
    // Two basic graph patterns may not share a blank node's label.
    const patterns = mapTerms(clause.patterns, (term) =>
      term.termType === "BlankNode" ? blankNode(`${term.value}_${index}`) : term,
    );
    const matched: Pattern = { type: "graph", name: namedNode(storedIri), patterns };
    if (name.termType !== "Variable") return matched;
    return group([matched, { type: "values", values: [{ [`?${name.value}`]: namedNode(iri) }] }]);
  });
  return branches.length === 1 ? branches[0] : { type: "union", patterns: branches };
}
