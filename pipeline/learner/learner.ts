import { obtain } from "../collections.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import type { FeatureTable } from "./feature-table.js";
import type { Closure, Ontology, ScoredPair } from "./ontology.js";
import type { Signal } from "./signal.js";
import type { TermNodes } from "./term-nodes.js";

/** The state of one round of the loop. */
export interface Round {
  ontology: Ontology;
  closure: Closure;
  evidence: TextEvidence;
  nodes: TermNodes;
  /** The pairs of known concepts that tags, labels and references speak for. It has the last word on them. */
  known: FeatureTable;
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

/** The estimates from the table of known pairs, and those from the texts for all other pairs. */
export function preferKnown(known: Estimate[], fromText: Estimate[]): Estimate[] {
  const parents = new Map<string, Set<string>>();
  for (const { child, parent } of known) obtain(parents, child, () => new Set()).add(parent);
  return [...known, ...fromText.filter(({ child, parent }) => !parents.get(child)?.has(parent))];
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
