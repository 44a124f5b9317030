import { fitWeights, joinSources, probabilityOf } from "./feature-table.js";
import { growByMultiplicativeChange } from "./multiplicative-change.js";
import type { Ontology, ScoredPair } from "./ontology.js";
import type { EvidenceSource } from "./signal.js";
import { statedPairs } from "./stated-pairs.js";

export interface EdgeLearning extends Ontology {
  sources: EvidenceSource[];
  /** Descriptions and documents, searched for statements about the concepts. */
  texts?: Iterable<string>;
  /** The probability that an edge must exceed. 0.5 is the paper's k = 1. */
  threshold?: number;
}

/** The probability of every candidate pair of known concepts, and the edges that the user-less mode would add. */
export function learnEdges(input: EdgeLearning): { pairs: ScoredPair[]; edges: ScoredPair[] } {
  const { sources, texts, concepts, threshold = 0.5 } = input;
  const table = joinSources(texts ? [...sources, statedPairs(concepts, texts)] : sources);
  const weights = fitWeights(table, input);
  const pairs = table.rows.map((row) => ({
    child: row.child,
    parent: row.parent,
    probability: probabilityOf(row, weights),
  }));
  return { pairs, edges: growByMultiplicativeChange(pairs, input, threshold) };
}
