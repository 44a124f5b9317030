import type { Term } from "@rdfjs/types";
import type { Query } from "sparqljs";
import { TagloomError } from "../../errors.js";
import { PREFIXES } from "../../rdf/vocabulary.js";
import { inEachGraph } from "../sparql/each-graph.js";
import { rewrite } from "../sparql/syntax.js";
import { namedNode } from "../sparql/terms.js";

/** A graph that no store has. Without any FROM, a store would answer from all that it holds. */
const EMPTY_GRAPH = "urn:tagloom:store:empty";

/** The query, confined to the project's own graphs in the store. `named` maps each graph's IRI to the store's. */
export function confinedQuery(query: Query, defaultGraphs: string[], named: Map<string, string>): Query {
  const confined = rewrite(query, (node) => {
    const called = node.type === "functionCall" ? (node.function as Term).value : PREFIXES.xsd;
    // A store's own functions can reach its files and its other graphs.
    if (!called.startsWith(PREFIXES.xsd)) throw new TagloomError("query", `The function <${called}> is not supported.`);
    return node.type === "graph" ? inEachGraph(node as never, named) : node;
  });
  const listed = (iris: string[]) => [EMPTY_GRAPH, ...iris].map(namedNode);
  return { ...confined, from: { default: listed(defaultGraphs), named: listed([...named.values()]) } };
}
