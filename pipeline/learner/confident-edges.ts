import { compareText } from "../collections.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import type { ScoredPair } from "./ontology.js";

/** The probabilities are calibrated, and most edges above this one lie far above it: over 7 in 10 are right. */
const LEAST_PROBABILITY = 0.4;
/** A parent above this is as good as the likeliest. */
const SURE = 0.75;

/**
 * The edges to publish without review. Surest first, each child takes its likeliest parent that closes no cycle. Then
 * it moves down to any sure parent that lies under that one, which says more.
 */
export function confidentEdges(pairs: ScoredPair[], given: Edge[] = []): ScoredPair[] {
  const hierarchy = new Hierarchy(given);
  const chosen = new Map<string, ScoredPair>();
  const choose = (pair: ScoredPair): void => {
    if (hierarchy.wouldCycle(pair.child, pair.parent)) return;
    hierarchy.remove(pair.child, chosen.get(pair.child)?.parent ?? "");
    hierarchy.add(pair);
    chosen.set(pair.child, pair);
  };
  const likely = pairs
    .filter(({ probability }) => probability > LEAST_PROBABILITY)
    .sort((a, b) => b.probability - a.probability || compareText(a.child, b.child) || compareText(a.parent, b.parent));
  for (const pair of likely) if (!chosen.has(pair.child)) choose(pair);
  for (const pair of likely) {
    const held = chosen.get(pair.child);
    if (pair.probability > SURE && held && held !== pair && hierarchy.implies(pair.parent, held.parent)) choose(pair);
  }
  return [...chosen.values()];
}
