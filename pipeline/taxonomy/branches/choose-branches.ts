import { groupBy, tally } from "../../collections.js";
import {
  addDenseRow,
  type DenseRows,
  denseRow,
  denseRows,
  normaliseRows,
  pickRows,
  rowProduct,
  rowProducts,
} from "../../maths/dense.js";
import { clusterSums } from "../../maths/k-means.js";
import { headFinder } from "./heads.js";
import { type Pulls, pullsOf, STRONG_PULL } from "./pulls.js";
import { findSubjects } from "./subjects.js";
import { type Facet, type KnownTree, parentsFirst, type TagSpace, TOP, UNPLACED } from "./tag-space.js";

export interface Branches {
  /** By tag: the head of its branch, or UNPLACED if nothing is known of it. */
  heads: Int32Array;
  facetHeads: Map<Facet, number>;
}

const MOST_BRANCHES = 30;
const LEAST_FACET_TAGS = 3;
const LEAST_SUBJECTS = 3;
/** What a full pull is worth in cosine. From a fifth on, an edge outweighs any difference of subject. */
const PULL = 5;
/** The cosines from which a subject is one with another that was just found, and with a settled one. */
const [SAME_SUBJECT, NO_NEW_SUBJECT] = [0.75, 0.4];

/** Gives each tag a branch. Those that have one keep it, and the others join one or, if they are many, found new ones. */
export function chooseBranches(space: TagSpace, known: KnownTree, facets: readonly (Facet | undefined)[]): Branches {
  const { profiles, weights, matrices } = space;
  const tags = [...space.labels.keys()];
  const headOf = tags.filter((tag) => known.parents[tag] === TOP);
  const branchOf = new Int32Array(tags.length).fill(UNPLACED);
  for (const [branch, head] of headOf.entries()) branchOf[head] = branch;
  for (const tag of parentsFirst(known.parents)) {
    if (known.parents[tag] >= 0) branchOf[tag] = branchOf[known.parents[tag]];
  }
  const isKnown = (tag: number): boolean => matrices.uses[tag] > 0 || rowProduct(profiles, tag, profiles, tag) > 0;
  const fresh = tags.filter((tag) => branchOf[tag] === UNPLACED && isKnown(tag));
  const settledInUse = tags.filter((tag) => branchOf[tag] !== UNPLACED && matrices.uses[tag] > 0).length;
  const wanted = Math.min(MOST_BRANCHES, Math.ceil(1.2 * Math.sqrt(matrices.apiCount)));
  const room = Math.min(wanted - headOf.length, Math.floor((wanted * fresh.length) / (fresh.length + settledInUse)));

  const isCased = space.labels.some((label) => label !== label.toUpperCase());
  const hasInitials = (label: string): boolean => isCased && /(^| )\p{Lu}{2,}( |$)/u.test(label);
  const pulls = pullsOf(space, known);
  // A wide subject also has unlike APIs, but it has narrower tags, or a wider one. Initials that are found in
  // every subject name a technique, however many kinds it has.
  const isWide = (tag: number): boolean =>
    !hasInitials(space.labels[tag]) &&
    (pulls.drawnApis[tag] > 0.1 * matrices.uses[tag] || pulls.strengths[tag] > STRONG_PULL);
  const facetOf = facets.map((facet, tag) => (facet === "general" && isWide(tag) ? undefined : facet));
  const facetBranches = new Map<Facet | undefined, number>();
  for (const [facet, head] of known.facetHeads) facetBranches.set(facet, branchOf[head]);
  let opened = 0;
  for (const [facet, size] of tally(fresh.map((tag) => facetOf[tag]))) {
    const isDue = size >= LEAST_FACET_TAGS && 2 * size < fresh.length && room - opened > LEAST_SUBJECTS;
    if (facet && isDue && !facetBranches.has(facet)) facetBranches.set(facet, headOf.length + opened++);
  }

  const subjects = fresh.filter((tag) => !facetBranches.has(facetOf[tag]));
  const settled = normaliseRows(clusterSums(profiles, weights, branchOf, headOf.length + opened));
  const found = room > opened && findSubjects(drawnProfiles(profiles, pulls), weights, subjects, room - opened);
  const fits = rowProducts(profiles, found ? withDistinct(settled, found) : settled);
  const isFresh = new Set(fresh);
  for (const tag of parentsFirst(pulls.leaders)) {
    const led = branchOf[pulls.leaders[tag]] ?? UNPLACED;
    if (branchOf[tag] !== UNPLACED) continue;
    if (known.parents[tag] >= 0 || !isFresh.has(tag)) branchOf[tag] = led;
    else {
      const fit = denseRow(fits, tag);
      if (led >= 0) fit[led] += PULL * pulls.strengths[tag];
      for (const branch of facetBranches.values()) fit[branch] = -2;
      branchOf[tag] = facetBranches.get(facetOf[tag]) ?? fit.indexOf(Math.max(...fit));
    }
  }

  const isAside = new Set(facetBranches.values());
  const findHead = headFinder(space, pulls, normaliseRows(clusterSums(profiles, weights, branchOf, fits.width)));
  const free = fresh.filter((tag) => known.parents[tag] === UNPLACED && branchOf[tag] >= headOf.length);
  for (const [branch, members] of groupBy(free, (tag) => branchOf[tag])) {
    headOf[branch] = isAside.has(branch) ? members[0] : findHead(branch, members);
  }
  const headed = [...facetBranches].filter(([, branch]) => branch in headOf);
  return {
    heads: branchOf.map((branch) => headOf[branch] ?? UNPLACED),
    facetHeads: new Map(headed.map(([facet, branch]) => [facet as Facet, headOf[branch]])),
  };
}

/** Each profile moved towards that of its is-a parent, so that no subject forms only to be pulled empty. */
function drawnProfiles(profiles: DenseRows, { leaders, strengths }: Pulls): DenseRows {
  const drawn = { ...profiles, values: profiles.values.slice() };
  for (const [tag, leader] of leaders.entries())
    if (leader >= 0) addDenseRow(drawn, tag, profiles, leader, strengths[tag]);
  return normaliseRows(drawn);
}

/** The settled centres, and then each found one that is not the same subject as one before it. */
function withDistinct(settled: DenseRows, found: DenseRows): DenseRows {
  const centres = { ...denseRows(settled.height + found.height, settled.width), height: settled.height };
  centres.values.set(settled.values);
  const isSame = (cosine: number, centre: number) => cosine > (centre < settled.height ? NO_NEW_SUBJECT : SAME_SUBJECT);
  for (let row = 0; row < found.height; row++) {
    if (rowProducts(pickRows(found, [row]), centres).values.some(isSame)) continue;
    denseRow(centres, centres.height++).set(denseRow(found, row));
  }
  return centres;
}
