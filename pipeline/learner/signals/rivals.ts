import type { Signal } from "../signal.js";

/** A first estimate of the probability of each candidate parent, for each child. */
export type Estimates = Map<number, number>[];

export const RIVAL_SIGNALS: Signal[] = [
  { name: "leads-rivals", meaning: "the parent fits better than the child's other candidates", priorWeight: 3 },
  { name: "through-another", meaning: "a likely parent of the child is likely under this one", priorWeight: 2 },
  { name: "reverse-likely", meaning: "the parent may belong under the child instead", priorWeight: -1 },
];

/** How a pair stands among the pairs around it. Being relative, these hold wherever a catalogue's estimates lie. */
export function rivalSignals(estimates: Estimates, child: number, parent: number): Record<string, number> {
  // Having no parent at all is a rival too.
  let total = 0.1;
  let bestPath = 0;
  for (const [other, probability] of estimates[child]) {
    total += probability;
    bestPath = Math.max(bestPath, probability * (estimates[other].get(parent) ?? 0));
  }
  return {
    "leads-rivals": (estimates[child].get(parent) ?? 0) / total,
    "through-another": Math.sqrt(bestPath),
    "reverse-likely": estimates[parent].get(child) ?? 0,
  };
}
