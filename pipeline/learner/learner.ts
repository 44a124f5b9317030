import { groupBy, obtain } from "../collections.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import type { FeatureTable } from "./feature-table.js";
import type { Ontology, ScoredPair } from "./ontology.js";
import type { Signal } from "./signal.js";
import type { TermNodes } from "./term-nodes.js";

/** The state of one round of the loop. */
export interface Round {
  ontology: Ontology;
  hierarchy: Hierarchy;
  rejected: Hierarchy;
  /** What the hierarchy entails above and below a concept, walked once a round. */
  above(concept: string): ReadonlySet<string>;
  below(concept: string): ReadonlySet<string>;
  evidence: TextEvidence;
  nodes: TermNodes;
  /** The pairs of known concepts that tags, labels and references speak for. */
  known: FeatureTable;
}

export function roundOf(given: Pick<Round, "ontology" | "evidence" | "nodes" | "known">): Round {
  const hierarchy = new Hierarchy(given.ontology.edges);
  const [above, below] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  return {
    ...given,
    hierarchy,
    rejected: new Hierarchy(given.ontology.rejected),
    above: (concept) => obtain(above, concept, () => hierarchy.entailedAbove(concept)),
    below: (concept) => obtain(below, concept, () => hierarchy.entailedBelow(concept)),
  };
}

export interface Contribution {
  name: string;
  meaning: string;
  value: number;
  /** What the signal adds to the pair's log-odds. */
  logOdds: number;
}

export interface Estimate extends ScoredPair {
  /** From 0 to 1, for ranking. It is the probability, when the learner's probabilities mean what they say. */
  belief: number;
  explain(): Contribution[];
}

/** Scores candidate pairs. The answer depends on the round alone, never on the rounds before it. */
export type Learner = (round: Round) => Estimate[];

/** One estimate for each pair: where both bodies of evidence speak of it, the stronger case stands. */
export function strongerOf(known: Estimate[], fromText: Estimate[]): Estimate[] {
  const byChild = groupBy(known, ({ child }) => child);
  const outdone = new Set<Estimate>();
  for (const estimate of fromText) {
    const rival = byChild.get(estimate.child)?.find(({ parent }) => parent === estimate.parent);
    if (rival) outdone.add(rival.belief < estimate.belief ? rival : estimate);
  }
  return [...known, ...fromText].filter((estimate) => !outdone.has(estimate));
}

export function contributions(
  signals: Pick<Signal, "name" | "meaning">[],
  values: ArrayLike<number>,
  weights: ArrayLike<number>,
): Contribution[] {
  return signals
    .map(({ name, meaning }, column) => ({
      name,
      meaning,
      value: values[column],
      logOdds: values[column] * weights[column],
    }))
    .filter(({ meaning, value }) => meaning !== "" && value !== 0);
}
