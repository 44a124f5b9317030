import { groupBy } from "../collections.js";
import { logit } from "../maths/logistic-regression.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { growByMultiplicativeChange } from "./multiplicative-change.js";
import type { Ontology, ScoredPair } from "./ontology.js";

/** The probabilities are calibrated, and most edges above this one lie far above it: over 7 in 10 are right. */
const LEAST_PROBABILITY = 0.4;
/** Parents within these log-odds of a child's best are as good as it. */
const AS_GOOD = 0.5;

/**
 * The edges to publish without review: one parent for each child that has a likely one.
 * Among parents that are as good as each other, the multiplicative change prefers the one that lies deepest.
 */
export function confidentEdges(pairs: ScoredPair[], ontology: Pick<Ontology, "edges" | "rejected">): ScoredPair[] {
  const [hierarchy, rejected] = [new Hierarchy(ontology.edges), new Hierarchy(ontology.rejected)];
  const likely = pairs.filter((pair) => pair.probability > LEAST_PROBABILITY && hierarchy.isOpen(pair, rejected));
  const leading = [...groupBy(likely, ({ child }) => child).values()].flatMap((own) => {
    const best = Math.max(...own.map(({ probability }) => probability));
    return own.filter(({ probability }) => logit(probability) >= logit(best) - AS_GOOD);
  });
  const grown = growByMultiplicativeChange(leading, ontology, LEAST_PROBABILITY);
  for (const edge of grown) hierarchy.add(edge);
  // A wrong edge misplaces the child's whole branch, so the odds it needs grow with the root of the branch's size.
  return grown.filter(
    ({ child, probability }) =>
      logit(probability) > logit(LEAST_PROBABILITY) + Math.log(1 + hierarchy.descendants(child).size) / 2,
  );
}
