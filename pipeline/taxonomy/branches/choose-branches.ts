import { groupBy } from "../../collections.js";
import { type DenseRows, denseRow, denseRows, normaliseRows, rowProduct, rowProducts } from "../../maths/dense.js";
import { clusterSums, highestColumns } from "../../maths/k-means.js";
import { concentrations, type Facet } from "./facets.js";
import { findSubjects } from "./subjects.js";
import { type LikelyEdge, parentsFirst, type TagSpace, TOP, UNPLACED, weightOf } from "./tag-space.js";

export interface KnownTree {
  /** By tag: the parent that an ontology gave it or an earlier run settled, TOP, or UNPLACED. */
  parents: Int32Array;
  /** The heads of the settled branches that hold no subject. */
  facetHeads: Map<Facet, number>;
  /** The machine's is-a edges, at most one for a child. */
  edges: readonly LikelyEdge[];
}

export interface Branches {
  /** By tag: the head of its branch, or UNPLACED if nothing is known of it. */
  heads: Int32Array;
  facetHeads: Map<Facet, number>;
}

export const MOST_BRANCHES = 30;
const LEAST_FACET_TAGS = 3;

const branchCountFor = ({ matrices: { uses, apiCount } }: TagSpace): number =>
  Math.min(MOST_BRANCHES, uses.length, Math.ceil(Math.min(2.5 * Math.sqrt(uses.length), 1.2 * Math.sqrt(apiCount))));

/** Gives each tag a branch. Those that have one keep it, and the others join one or, if they are many, found new ones. */
export function chooseBranches(space: TagSpace, known: KnownTree, named: readonly (Facet | undefined)[]): Branches {
  const { profiles, matrices } = space;
  const tags = [...space.labels.keys()];
  const weights = matrices.uses.map(weightOf);
  const oldHeads = tags.filter((tag) => known.parents[tag] === TOP);
  const branchOf = new Int32Array(tags.length).fill(UNPLACED);
  for (const [branch, head] of oldHeads.entries()) branchOf[head] = branch;
  for (const tag of parentsFirst(known.parents))
    if (known.parents[tag] >= 0) branchOf[tag] = branchOf[known.parents[tag]];
  const fresh = tags.filter((tag) => branchOf[tag] === UNPLACED && rowProduct(profiles, tag, profiles, tag) > 0);

  const wanted = branchCountFor(space);
  const share = fresh.length / matrices.uses.filter((uses, tag) => uses > 0 || branchOf[tag] === UNPLACED).length;
  let room = Math.min(MOST_BRANCHES - oldHeads.length, Math.round(wanted * share), wanted - oldHeads.length);
  const facetBranches = new Map(Array.from(known.facetHeads, ([facet, head]) => [facet, branchOf[head]]));
  const facets = [...named];
  let count = oldHeads.length;
  const openFacet = (facet: Facet): void => {
    const isLargeEnough = fresh.filter((tag) => facets[tag] === facet).length >= LEAST_FACET_TAGS;
    if (facetBranches.has(facet) || !isLargeEnough || room < 4) return;
    facetBranches.set(facet, count++);
    room--;
  };
  const isSubject = (tag: number): boolean => !facetBranches.has(facets[tag] as Facet);
  const fitsWith = (newCount: number): DenseRows => {
    const old = normaliseRows(clusterSums(profiles, weights, branchOf, count));
    const found = newCount > 0 ? findSubjects(space, fresh.filter(isSubject), newCount) : denseRows(0, profiles.width);
    const values = new Float32Array([...old.values, ...found.values]);
    const fits = rowProducts(profiles, { width: profiles.width, height: count + found.height, values });
    for (const branch of facetBranches.values()) for (const tag of tags) fits.values[tag * fits.width + branch] = -2;
    return fits;
  };

  openFacet("places");
  openFacet("names");
  let fits = fitsWith(room);
  const subjects = highestColumns(fits).map((branch, tag) => (isSubject(tag) ? branch : UNPLACED));
  const concentration = concentrations(space, subjects, fits.width);
  if (fits.width >= 12) for (const tag of fresh) if (concentration[tag] < 0.16) facets[tag] ??= "general";
  const before = count;
  openFacet("general");
  if (count > before) fits = fitsWith(room);

  const edgeOf = new Map(known.edges.map((edge) => [edge.child, edge]));
  const leaders = known.parents.map((parent, tag) =>
    parent === UNPLACED ? (edgeOf.get(tag)?.parent ?? parent) : parent,
  );
  const isFresh = new Set(fresh);
  for (const tag of parentsFirst(leaders)) {
    if (branchOf[tag] !== UNPLACED) continue;
    const led = leaders[tag] >= 0 ? branchOf[leaders[tag]] : UNPLACED;
    if (known.parents[tag] >= 0 || !isFresh.has(tag)) branchOf[tag] = led;
    else if (!isSubject(tag)) branchOf[tag] = facetBranches.get(facets[tag] as Facet) as number;
    else if (fits.width > 0) {
      const own = denseRow(fits, tag);
      if (led >= 0) own[led] += 0.5 * (edgeOf.get(tag) as LikelyEdge).probability ** 3;
      branchOf[tag] = own.indexOf(Math.max(...own));
    }
  }

  const centres = normaliseRows(clusterSums(profiles, weights, branchOf, fits.width));
  const headOf = [...oldHeads];
  const isFacet = new Set(facetBranches.values());
  for (const [branch, members] of groupBy(fresh, (tag) => branchOf[tag])) {
    if (branch < oldHeads.length) continue;
    const merit = (tag: number): number => {
      const centrality = isFacet.has(branch) ? 1 : Math.max(0, rowProduct(profiles, tag, centres, branch));
      return weights[tag] ** 1 * centrality * (branchOf[leaders[tag]] === branch ? 0.7 : 1);
    };
    const free = members.filter((tag) => known.parents[tag] === UNPLACED);
    headOf[branch] = free.reduce((best, tag) => (merit(tag) > merit(best) ? tag : best));
  }
  return {
    heads: branchOf.map((branch) => headOf[branch] ?? UNPLACED),
    facetHeads: new Map(
      [...facetBranches].flatMap(([facet, branch]) => (branch in headOf ? [[facet, headOf[branch]]] : [])),
    ),
  };
}
