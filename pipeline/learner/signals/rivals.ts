import type { Values } from "./family.js";

/** An estimate of the probability of each candidate parent, for each child. */
export type Estimates = Map<number, number>[];

export const RIVAL_MEANINGS = {
  "leads-rivals": "the parent fits better than the child's other candidates",
  "through-another": "likely parents of the child are likely under this one",
  "relatives-agree": "the concepts just above and below the child are likely under the parent",
  "reverse-likely": "the parent may as well be under the child",
  "same-parent": "the two are likely under one concept",
  "same-child": "one concept is likely under both",
  "child-has-children": "other concepts are likely under the child",
  "parent-has-children": "other concepts are likely under the parent",
};

/** Having no parent at all is a rival too, and a few unlikely relatives tell little. */
const [NO_PARENT, NO_RELATIVE] = [0.1, 0.3];

/** How a pair stands among the pairs around it. Being relative, these hold wherever a catalogue's estimates lie. */
export function rivalSignals(above: Estimates): (child: number, parent: number) => Values {
  const below: Estimates = above.map(() => new Map());
  for (const [child, parents] of above.entries()) {
    for (const [parent, estimate] of parents) below[parent].set(child, estimate);
  }
  const [parents, children] = [above, below].map((side) =>
    side.map((relatives) => [...relatives.values()].reduce((sum, estimate) => sum + estimate, 0)),
  );
  return (child, parent) => {
    const estimate = above[child].get(parent) ?? 0;
    const through = overlap(above[child], below[parent]).sum;
    const sharedChildren = overlap(below[child], below[parent]);
    const otherChildren = Math.max(0, children[parent] - estimate);
    return {
      "leads-rivals": estimate / (NO_PARENT + parents[child]),
      "through-another": Math.sqrt(through),
      "relatives-agree": Math.sqrt((through + sharedChildren.sum) / (NO_RELATIVE + parents[child] + children[child])),
      "reverse-likely": above[parent].get(child) ?? 0,
      "same-parent": Math.sqrt(overlap(above[child], above[parent]).most),
      "same-child": Math.sqrt(sharedChildren.most),
      "child-has-children": Math.log1p(children[child]),
      "parent-has-children": Math.log1p(otherChildren),
    };
  };
}

/** The sum and the greatest of the products of two sets of estimates. */
function overlap(one: Map<number, number>, other: Map<number, number>): { sum: number; most: number } {
  let [sum, most] = [0, 0];
  one.forEach((estimate, concept) => {
    const both = estimate * (other.get(concept) ?? 0);
    sum += both;
    most = Math.max(most, both);
  });
  return { sum, most };
}
