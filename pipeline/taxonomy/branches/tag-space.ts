import { unique } from "../../collections.js";
import { addDenseRow, type DenseRows, denseRows, normaliseRows, rowProduct } from "../../maths/dense.js";
import { type ApiGroups, apisWith, denseProfiles } from "../../text/word-profiles.js";
import { LabelMatrices } from "../label-matrices.js";

/** What the tree is built from. Tags are numbered, the most used first. */
export interface TagSpace {
  labels: readonly string[];
  matrices: LabelMatrices;
  /** Unit vectors. A tag of which nothing is known has zeros. */
  profiles: DenseRows;
  /** The APIs, in the same space. */
  apis: DenseRows;
  /** The APIs that have a tag, or all the words of its label. */
  mentionsOf(tag: number): number[];
  /** How much a tag has to say in where a branch lies. */
  weights: number[];
  /** How alike a tag's APIs are, where 1 is usual. A tag on few APIs is taken to be usual. */
  focus: Float32Array;
}

/** In a list of parents by tag: a top concept, and a tag that has no place yet. */
export const [TOP, UNPLACED] = [-1, -2];

export interface KnownTree {
  /** By tag: the parent that an ontology gave it or an earlier run settled, TOP, or UNPLACED. */
  parents: Int32Array;
  /** The heads of the settled branches that hold no subject. */
  facetHeads: Map<Facet, number>;
  /** The machine's is-a edges, at most one for a child. */
  edges: readonly { child: number; parent: number; probability: number }[];
}

/** The kinds of tag that are no subject: places, names of vendors and products, and tags found in every subject. */
export type Facet = "places" | "names" | "general";

/** Each tag starts with this many ordered pairs of APIs that are as alike as usual. */
const USUAL_PAIRS = 4;

/** A tag is known by its APIs and, the fewer those are, by its label. Both kinds of vector lie in one space. */
export function tagSpace(
  labels: readonly string[],
  tagsOfApis: readonly number[][],
  vectors: { apis: DenseRows; labels: DenseRows },
  apisWithWordsOf: (tag: number) => Iterable<number> = () => [],
): TagSpace {
  const matrices = new LabelMatrices(tagsOfApis, labels.length);
  const apisOf = apisWith([...labels.keys()], tagsOfApis);
  // An API's few tags say as much of its subject as its whole description.
  const apis = denseProfiles(vectors.labels, tagsOfApis);
  for (let api = 0; api < apis.height; api++) addDenseRow(apis, api, vectors.apis, api);
  const profiles = denseProfiles(normaliseRows(apis), apisOf);
  for (const [tag, { length }] of apisOf.entries()) {
    addDenseRow(profiles, tag, vectors.labels, tag, 1 / Math.sqrt(length || 1));
  }
  const weights = matrices.uses.map((uses) => Math.log(1.5 + uses));
  return {
    labels,
    matrices,
    weights,
    profiles: normaliseRows(profiles),
    apis: vectors.apis,
    mentionsOf: (tag) => unique([...apisOf[tag], ...apisWithWordsOf(tag)]),
    focus: focusOf(vectors.apis, apisOf),
  };
}

/** The mean cosine between a group's APIs, over the median of that. */
function focusOf(apis: DenseRows, groups: ApiGroups): Float32Array {
  const sum = denseRows(1, apis.width);
  const pairs = groups.map(({ length }) => length * (length - 1));
  const cosines = groups.map((group) => {
    sum.values.fill(0);
    for (const api of group) addDenseRow(sum, 0, apis, api);
    return group.reduce((total, api) => total - rowProduct(apis, api, apis, api), rowProduct(sum, 0, sum, 0));
  });
  const means = cosines.flatMap((total, group) => (pairs[group] > USUAL_PAIRS ? total / pairs[group] : []));
  const median = Float32Array.from(means).sort()[means.length >> 1];
  return Float32Array.from(cosines, (total, group) =>
    median > 0 ? (total / median + USUAL_PAIRS) / (pairs[group] + USUAL_PAIRS) : 1,
  );
}

/** The tags, each after its parent. One that closes a cycle loses its parent, in place. */
export function parentsFirst(parents: Int32Array): number[] {
  const order: number[] = [];
  const reachedFrom = new Int32Array(parents.length).fill(-1);
  for (let start = 0; start < parents.length; start++) {
    const path: number[] = [];
    let tag = start;
    for (; tag >= 0 && reachedFrom[tag] < 0; tag = parents[tag]) {
      reachedFrom[tag] = start;
      path.push(tag);
    }
    if (tag >= 0 && reachedFrom[tag] === start) parents[path[path.length - 1]] = UNPLACED;
    while (path.length > 0) order.push(path.pop() as number);
  }
  return order;
}
