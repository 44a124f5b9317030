import { Accumulator } from "../../maths/accumulator.js";
import { denseRow, normaliseRows, rowProducts } from "../../maths/dense.js";
import { clusterSums } from "../../maths/k-means.js";
import type { Branches } from "./choose-branches.js";
import type { TagSpace } from "./tag-space.js";

/** How likely it is that a tag belongs in another branch, and the heads of the next best ones. */
export interface Doubt<Tag> {
  doubt: number;
  next: Tag[];
}

const NEXT_KEPT = 2;
/** A lead of this much cosine over the next branch divides the odds of a wrong one by e. */
const TELLING_LEAD = 0.15;
/** Subjects only say where a facet's tag would go if it were one. */
const FACET_DOUBT = 0.25;

export function doubtsOf({ profiles, weights }: TagSpace, { heads, facetHeads }: Branches): Doubt<number>[] {
  const aside = new Set(facetHeads.values());
  const subjects = [...new Set(heads)].filter((head) => head >= 0 && !aside.has(head));
  const numbers = new Map(subjects.map((head, subject) => [head, subject]));
  const subjectOf = heads.map((head) => numbers.get(head) ?? -1);
  const sums = clusterSums(profiles, weights, subjectOf, subjects.length);
  const fits = rowProducts(profiles, normaliseRows(sums));
  const others = new Accumulator(subjects.length);
  return Array.from(subjectOf, (own, tag) => {
    const fit = denseRow(fits, tag);
    others.clear();
    for (let subject = 0; subject < fit.length; subject++) if (subject !== own) others.add(subject, fit[subject]);
    const next = others.top(NEXT_KEPT);
    const doubt = own < 0 ? FACET_DOUBT : 1 / (1 + Math.exp((fit[own] - (fit[next[0]] ?? -1)) / TELLING_LEAD));
    return { doubt, next: next.map((subject) => subjects[subject]) };
  });
}
