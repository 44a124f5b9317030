import type { Values } from "./family.js";

/** A first estimate of the probability of each candidate parent, for each child. */
export type Estimates = Map<number, number>[];

export const RIVAL_MEANINGS = {
  "leads-rivals": "the parent fits better than the child's other candidates",
  "through-another": "likely parents of the child are likely under this one",
  "relatives-agree": "the concepts just above and below the child are likely under the parent",
  "reverse-likely": "the parent may as well be under the child",
  "child-has-children": "other concepts are likely under the child",
};

/** Having no parent at all is a rival too, and a few unlikely relatives tell little. */
const [NO_PARENT, NO_RELATIVE] = [0.1, 0.3];

/** How a pair stands among the pairs around it. Being relative, these hold wherever a catalogue's estimates lie. */
export function rivalSignals(estimates: Estimates): (child: number, parent: number) => Values {
  const below: Estimates = estimates.map(() => new Map());
  for (const [child, parents] of estimates.entries()) {
    for (const [parent, estimate] of parents) below[parent].set(child, estimate);
  }
  /** The relatives' total estimate, and the part of it that is under the parent. */
  const weigh = (relatives: Map<number, number>, parent: number): [total: number, under: number] => {
    let [total, under] = [0, 0];
    relatives.forEach((estimate, other) => {
      total += estimate;
      under += estimate * (estimates[other].get(parent) ?? 0);
    });
    return [total, under];
  };
  return (child, parent) => {
    const [parents, parentsUnder] = weigh(estimates[child], parent);
    const [children, childrenUnder] = weigh(below[child], parent);
    return {
      "leads-rivals": (estimates[child].get(parent) ?? 0) / (NO_PARENT + parents),
      "through-another": Math.sqrt(parentsUnder),
      "relatives-agree": Math.sqrt((parentsUnder + childrenUnder) / (NO_RELATIVE + parents + children)),
      "reverse-likely": estimates[parent].get(child) ?? 0,
      "child-has-children": Math.log1p(children),
    };
  };
}
