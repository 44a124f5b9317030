import type { Term } from "@rdfjs/types";
import type { Query } from "sparqljs";
import { graphIri } from "../../rdf/vocabulary.js";
import type { GraphEntry } from "../folder/manifest.js";
import type { Graphs } from "../graphs.js";
import { retractedGraphs, viewGraphs } from "../view.js";
import type { Dataset } from "./engine.js";
import { predicatesOf } from "./paths.js";
import { nodesOf } from "./syntax.js";

/** Graph IRIs that take the place of a query's FROM and FROM NAMED clauses. */
export interface DatasetDescription {
  defaultGraphs: string[];
  namedGraphs: string[];
}

const VIEW_GRAPH = graphIri("view");

const valuesOf = (terms: Term[] = []): string[] => terms.map(({ value }) => value);

/** What a query sees: the effective view, unless it or `described` names its own graphs. */
export function datasetOf(graphs: Graphs, query: Query, described?: DatasetDescription): Dataset {
  const from =
    described ??
    (query.from && { defaultGraphs: valuesOf(query.from.default), namedGraphs: valuesOf(query.from.named) });
  const named = (iris: string[]) => graphs.entries().filter(({ name }) => iris.includes(graphIri(name)));
  const seesView = from?.defaultGraphs.includes(VIEW_GRAPH) ?? true;
  const defaultGraphs = new Set([...(seesView ? viewGraphs(graphs) : []), ...named(from?.defaultGraphs ?? [])]);

  const graphTerms = nodesOf(query).flatMap(({ type, name }) => (type === "graph" ? [name as Term] : []));
  const reached = graphTerms.some(({ termType }) => termType === "Variable")
    ? graphs.entries()
    : named(valuesOf(graphTerms));
  const namedGraphs = from ? named(from.namedGraphs).filter((entry) => reached.includes(entry)) : reached;
  return { graphs, defaultGraphs: [...defaultGraphs], namedGraphs, retracted: seesView ? retractedGraphs(graphs) : [] };
}

/** The dataset without the default graphs that cannot change this query's answer. */
export function narrowedTo(query: Query, dataset: Dataset): Dataset {
  const wanted = predicatesOf(query);
  const matters = ({ predicates }: GraphEntry) => !wanted || predicates.some((predicate) => wanted.has(predicate));
  return { ...dataset, defaultGraphs: dataset.defaultGraphs.filter(matters) };
}
