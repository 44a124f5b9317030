import { confidentEdges } from "./confident-edges.js";
import { fitWeights, joinSources, probabilityOf } from "./feature-table.js";
import type { Ontology, ScoredPair } from "./ontology.js";
import type { EvidenceSource } from "./signal.js";

/** The probability of every pair of known concepts that the sources offer, and the edges to publish without review. */
export function learnEdges(input: Ontology & { sources: EvidenceSource[] }): {
  pairs: ScoredPair[];
  edges: ScoredPair[];
} {
  const table = joinSources(input.sources);
  const weights = fitWeights(table, input);
  const pairs = table.rows.map((row) => ({
    child: row.child,
    parent: row.parent,
    probability: probabilityOf(row, weights),
  }));
  return { pairs, edges: confidentEdges(pairs, input) };
}
