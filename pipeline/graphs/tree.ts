import { obtain } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { schemeIri } from "../rdf/iris.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import type { Doubt } from "../taxonomy/branches/doubts.js";
import type { Places } from "../taxonomy/branches/places.js";
import type { Facet } from "../taxonomy/branches/tag-space.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { TaxonomyEdge } from "../taxonomy/effective-edges.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { readConcepts } from "./concepts.js";
import { readHierarchy } from "./edges.js";

/** An is-a edge, or a grouping: a place in the tree that claims no is-a. */
export interface TreeEdge extends Omit<TaxonomyEdge, "kind"> {
  kind: TaxonomyEdge["kind"] | "grouped";
}

export const TREE_GRAPHS: readonly string[] = ["assertions", "taxonomy"];

const [PLACED_UNDER, GROUPED_UNDER, FACET, DOUBT, NEXT_BRANCH] = [
  "placedUnder",
  "groupedUnder",
  "facet",
  "doubt",
  "nextBranch",
].map(tl);

/** The tree as visitors browse it, which has no cycle. Reads TREE_GRAPHS. */
export function readTree(graphs: Graphs): Promise<Hierarchy<TreeEdge> & { facets: Map<string, Facet> }> {
  return graphs.remember("tree", { reads: TREE_GRAPHS }, async (inputs) => {
    const tree = new Hierarchy<TreeEdge>((await readHierarchy(inputs)).edges);
    const facets = new Map<string, Facet>();
    await inputs.scan("taxonomy", ({ subject: child, predicate, object }) => {
      if (predicate === GROUPED_UNDER) tree.add({ child, parent: object, kind: "grouped", origin: "machine" });
      if (predicate === FACET) facets.set(child, object as Facet);
    });
    return Object.assign(tree, { facets });
  });
}

export function writePlaces(graph: GraphWriter, { parents, facets }: Places, base: string): void {
  for (const [concept, parent] of parents) graph.link(concept, PLACED_UNDER, parent ?? schemeIri(base));
  for (const [head, facet] of facets) graph.text(head, FACET, facet);
}

/** "branches" is what the project remembers, of lost concepts too. "places" is what the last `run` made of it. */
export function readPlaces(graphs: Graphs, name: "branches" | "places"): Promise<Places> {
  return graphs.remember(name, { reads: [name] }, async (inputs) => {
    const places: Places = { parents: new Map(), facets: new Map() };
    const scheme = schemeIri(inputs.base);
    await inputs.scan(name, ({ subject, predicate, object }) => {
      if (predicate === FACET) places.facets.set(subject, object as Facet);
      else places.parents.set(subject, object === scheme ? null : object);
    });
    return places;
  });
}

export function writeDoubt(graph: GraphWriter, concept: string, { doubt, next }: Doubt<string>): void {
  graph.double(concept, DOUBT, Number(doubt.toFixed(2)));
  for (const head of next) graph.link(concept, NEXT_BRANCH, head);
}

/** For each concept that the machine has placed, as of the last `run`. Reads "next-places". */
export function readDoubts(graphs: Graphs): Promise<Map<string, Doubt<string>>> {
  return graphs.remember("doubts", { reads: ["next-places"] }, async (inputs) => {
    const doubts = new Map<string, Doubt<string>>();
    await inputs.scan("next-places", ({ subject, predicate, object }) => {
      const found = obtain(doubts, subject, (): Doubt<string> => ({ doubt: 0, next: [] }));
      if (predicate === DOUBT) found.doubt = Number(object);
      else found.next.push(object);
    });
    return doubts;
  });
}

/** The concept that a user means by an IRI or a label. Reads "concepts" and, to tell namesakes apart, TREE_GRAPHS. */
export async function requireConcept(graphs: Graphs, name: string): Promise<Concept> {
  const concepts = await readConcepts(graphs);
  const tree = !concepts.get(name) && concepts.matching(name).length > 1 ? await readTree(graphs) : undefined;
  return concepts.require(name, (iri) => tree?.parents(iri).map((parent) => concepts.labelOf(parent)) ?? []);
}
