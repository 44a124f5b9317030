import { obtain } from "../collections.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import type { Ontology, ScoredPair } from "./ontology.js";
import type { PairTable, SignalName, SignalWeights } from "./pair-table.js";
import type { TermNodes } from "./term-nodes.js";

/** The state of one round of the loop. */
export interface Round {
  ontology: Ontology;
  hierarchy: Hierarchy;
  rejected: Hierarchy;
  /** What the hierarchy entails above and below a concept, walked once a round. */
  above(concept: string): ReadonlySet<string>;
  below(concept: string): ReadonlySet<string>;
}

export interface TextRound extends Round {
  evidence: TextEvidence;
  nodes: TermNodes;
}

export function roundOf(ontology: Ontology, hierarchy: Hierarchy = new Hierarchy(ontology.edges)): Round {
  const [above, below] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  return {
    ontology,
    hierarchy,
    rejected: new Hierarchy(ontology.rejected),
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
export interface Learner {
  /** Pairs of known concepts, which tags, labels and references speak for. Few rows may be asked for. */
  ofTags(table: PairTable, fitted: SignalWeights, round: Round): (row: number) => Estimate;
  /** Pairs of a term and a concept, which the texts speak for. */
  ofTexts(round: TextRound): Estimate[] | Promise<Estimate[]>;
}

export function contributions(
  signals: SignalName[],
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
