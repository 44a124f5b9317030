import { graphIri, RDF_TYPE } from "../rdf/vocabulary.js";
import { withStages } from "../stages/runner/runner.js";
import type { Project } from "../store/project.js";

export interface StoredGraph {
  /** The IRI by which a query names it. */
  graph: string;
  count: number;
}

async function store(project: Project, name: string): Promise<StoredGraph> {
  let count = 0;
  await (await withStages(project, [name])).scan(name, ({ predicate }) => {
    if (predicate === RDF_TYPE) count++;
  });
  return { graph: graphIri(name), count };
}

/** Keeps every API's likely missing tags in a private graph, until the catalogue or a decision changes them. */
export const storeSuggestions = (project: Project): Promise<StoredGraph> => store(project, "suggestions");

/** Keeps every API's closest APIs in a private graph, until the catalogue or its tags change. */
export const storeSimilarities = (project: Project): Promise<StoredGraph> => store(project, "similarities");
