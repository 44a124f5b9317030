import type { Values } from "./family.js";

/** A first estimate of the probability of each candidate parent, for each child. */
export type Estimates = Map<number, number>[];

export const RIVAL_MEANINGS = {
  "leads-rivals": "the parent fits better than the child's other candidates",
  "through-another": "a likely parent of the child is likely under this one",
  "child-has-children": "other concepts are likely under the child",
};

/** Having no parent at all is a rival too. */
const NO_PARENT = 0.1;

/** How a pair stands among the pairs around it. Being relative, these hold wherever a catalogue's estimates lie. */
export function rivalSignals(estimates: Estimates): (child: number, parent: number) => Values {
  const expectedChildren = estimates.map(() => 0);
  for (const parents of estimates) for (const [parent, estimate] of parents) expectedChildren[parent] += estimate;
  return (child, parent) => {
    let total = NO_PARENT;
    let bestPath = 0;
    for (const [other, estimate] of estimates[child]) {
      total += estimate;
      bestPath = Math.max(bestPath, estimate * (estimates[other].get(parent) ?? 0));
    }
    return {
      "leads-rivals": (estimates[child].get(parent) ?? 0) / total,
      "through-another": Math.sqrt(bestPath),
      "child-has-children": Math.log1p(expectedChildren[child]),
    };
  };
}
