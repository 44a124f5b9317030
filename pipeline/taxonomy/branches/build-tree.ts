import type { TaxonomyEdge } from "../effective-edges.js";
import { arrange } from "./arrange.js";
import { chooseBranches } from "./choose-branches.js";
import { type Doubt, doubtsOf } from "./doubts.js";
import type { Places } from "./places.js";
import { type Facet, type KnownTree, parentsFirst, type TagSpace, TOP, UNPLACED } from "./tag-space.js";

export interface TreeSources {
  /** By tag, from `facetsOf`. */
  facets: readonly (Facet | undefined)[];
  /** Parents that nothing may change. */
  given: Places["parents"];
  settled: Places;
  learned: readonly TaxonomyEdge[];
}

/** Places every concept of the space that has no given place: subjects from the top, and is-a edges from below. */
export function buildTree(
  iris: readonly string[],
  space: TagSpace,
  { facets, given, settled, learned }: TreeSources,
): { places: Places; doubts: Map<string, Doubt<string>> } {
  const numbers = new Map(iris.map((iri, tag) => [iri, tag]));
  const known: KnownTree = {
    parents: Int32Array.from(iris, (iri) => {
      const parent = (given.has(iri) ? given : settled.parents).get(iri);
      return parent === null ? TOP : (numbers.get(parent ?? "") ?? UNPLACED);
    }),
    facetHeads: new Map(
      [...settled.facets].flatMap(([head, facet]) => (numbers.has(head) ? [[facet, numbers.get(head) as number]] : [])),
    ),
    edges: learned.flatMap(({ probability = 0, ...edge }) => {
      const [child, parent] = [numbers.get(edge.child), numbers.get(edge.parent)];
      return child === undefined || parent === undefined ? [] : { child, parent, probability };
    }),
  };
  const branches = chooseBranches(space, known, facets);
  const isGiven = Uint8Array.from(iris, (iri) => Number(given.has(iri)));
  const parents = arrange(space, known, branches, isGiven);
  const doubts = doubtsOf(space, branches);
  const placed = parentsFirst(parents).filter((tag) => !isGiven[tag] && parents[tag] !== UNPLACED);
  return {
    places: {
      parents: new Map(placed.map((tag) => [iris[tag], iris[parents[tag]] ?? null])),
      facets: new Map(Array.from(branches.facetHeads, ([facet, head]) => [iris[head], facet])),
    },
    doubts: new Map(
      placed
        .filter((tag) => parents[tag] !== TOP)
        .map((tag) => [iris[tag], { ...doubts[tag], next: doubts[tag].next.map((head) => iris[head]) }]),
    ),
  };
}
