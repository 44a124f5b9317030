import { addDenseRow, type DenseRows, normaliseRows } from "../../maths/dense.js";
import { apisWith, denseProfiles } from "../../text/word-profiles.js";
import { LabelMatrices } from "../label-matrices.js";

/** What the tree is built from. Tags are numbered, the most used first. */
export interface TagSpace {
  labels: readonly string[];
  matrices: LabelMatrices;
  /** Unit vectors. A tag of which nothing is known has zeros. */
  profiles: DenseRows;
}

/** In a list of parents by tag: a top concept, and a tag that has no place yet. */
export const [TOP, UNPLACED] = [-1, -2];

export interface LikelyEdge {
  child: number;
  parent: number;
  probability: number;
}

/** A tag is known by its APIs and, the fewer those are, by its label. Both kinds of vector lie in one space. */
export function tagSpace(
  labels: readonly string[],
  tagsOfApis: readonly number[][],
  vectors: { apis: DenseRows; labels: DenseRows },
): TagSpace {
  const matrices = new LabelMatrices(tagsOfApis, labels.length);
  const profiles = denseProfiles(vectors.apis, apisWith([...labels.keys()], tagsOfApis));
  for (const [tag, uses] of matrices.uses.entries()) {
    addDenseRow(profiles, tag, vectors.labels, tag, 1 / Math.sqrt(uses || 1));
  }
  return { labels, matrices, profiles: normaliseRows(profiles) };
}

/** How much a tag has to say in where a branch lies. */
export const weightOf = (uses: number): number => Math.log(1.5 + uses);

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
