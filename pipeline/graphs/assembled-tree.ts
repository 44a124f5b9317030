import { givenEdges } from "../decisions/given-edges.js";
import type { Replay } from "../decisions/replay.js";
import type { Graphs } from "../store/graphs.js";
import { currentPlaces, groupings, type Places } from "../taxonomy/branches/places.js";
import { effectiveEdges, type GivenEdges, type TaxonomyEdge } from "../taxonomy/effective-edges.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import { readConceptIris } from "./concepts.js";
import { GIVEN_EDGE_GRAPHS, readAssertions } from "./edges.js";
import { readDoubts, readPlaces } from "./tree.js";
import { readVocabulary } from "./vocabularies.js";

export const ASSEMBLY_GRAPHS: readonly string[] = [...GIVEN_EDGE_GRAPHS, "learned", "places", "next-places"];

export interface AssembledTree {
  /**
   * The concepts that a decision, the machine or a cycle touches, and all above them. Nothing else needs a look, so a
   * large thesaurus costs little: its other edges are `untouched`.
   */
  touched: Set<string>;
  untouched: TaxonomyEdge[];
  /** Both are about the touched concepts alone. */
  given: GivenEdges;
  edges: TaxonomyEdge[];
  grouped: Map<string, string>;
  facets: Places["facets"];
}

/** Lays the decisions over what the ontology gives and the machine found. Reads ASSEMBLY_GRAPHS. */
export async function assembleTree(graphs: Graphs, replay: Replay): Promise<AssembledTree> {
  const { hierarchy, changed, stranded: allStranded } = replay.ledger;
  const concepts = await readConceptIris(graphs);
  const found = await readPlaces(graphs, "places");
  const stranded = new Map([...allStranded].filter(([, dropped]) => found.parents.get(dropped)));
  const places = currentPlaces({ ...found, parents: new Map([...found.parents, ...stranded]) }, concepts);
  const isListed = (iri: string) => concepts.get(iri)?.iri === iri;
  // A machine edge for which the tree had no room, or that leads into another branch, stays a proposal.
  const isInTree = ({ child, parent }: Edge) => !places.parents.has(child) || places.parents.get(child) === parent;
  const learned = replay
    .follow(await readAssertions(graphs, "learned"))
    .filter((edge) => isListed(edge.child) && isListed(edge.parent) && isInTree(edge));

  const touched = new Set([
    ...changed,
    ...(await readVocabulary(graphs, "ontology")).habits.cyclic,
    ...places.parents.keys(),
    ...learned.flatMap(({ child, parent }) => [child, parent]),
  ]);
  for (const iri of touched) for (const { parent } of hierarchy.edgesAbove(iri)) touched.add(parent);
  const given = givenEdges(replay, touched);
  const edges = effectiveEdges(given, learned);

  const doubts = given.rejected.length > 0 ? await readDoubts(graphs) : undefined;
  const nextBranches = (iri: string) => (doubts?.get(iri)?.next ?? []).flatMap((head) => concepts.get(head)?.iri ?? []);
  const pinned = new Set([...given.pinned].filter((iri) => !stranded.has(iri)));
  const grouped = groupings(places, edges, { ...given, pinned }, nextBranches);
  const untouched = hierarchy.edges.filter(({ child }) => !touched.has(child));
  return { touched, untouched, given, edges, grouped, facets: places.facets };
}
