import { groupBy } from "../collections.js";
import { logit } from "./logistic-regression.js";
import { growByMultiplicativeChange } from "./multiplicative-change.js";
import { Closure, type Ontology, type ScoredPair } from "./ontology.js";

/** The cut lets through this share of the children, as far as it can while it stays within the bounds below. */
const PLACED_SHARE = 0.6;
const [LOWEST_CUT, HIGHEST_CUT] = [0.3, 0.5];
/** Parents within these log-odds of a child's best are as good as it. */
const AS_GOOD = 0.4;

/**
 * The edges to publish without review: one parent for each of the likelier children, and for any that is likelier
 * than not. Cutting by rank keeps the tree useful where people give few tags and all probabilities run low.
 * Among parents that are as good as each other, the multiplicative change prefers the one that lies deepest.
 */
export function confidentEdges(pairs: ScoredPair[], ontology: Pick<Ontology, "edges" | "rejected">): ScoredPair[] {
  const closure = new Closure(ontology);
  const options = [
    ...groupBy(
      pairs.filter((pair) => closure.isOpen(pair)),
      ({ child }) => child,
    ).values(),
  ];
  const bests = options.map((own) => Math.max(...own.map(({ probability }) => probability)));
  const byRank = bests.toSorted((a, b) => b - a)[Math.floor(bests.length * PLACED_SHARE)] ?? HIGHEST_CUT;
  const leading = options.flatMap((own, child) =>
    own.filter(({ probability }) => logit(probability) >= logit(bests[child]) - AS_GOOD),
  );
  const cut = Math.min(HIGHEST_CUT, Math.max(LOWEST_CUT, byRank));
  return growByMultiplicativeChange(
    leading.filter(({ probability }) => probability > cut),
    ontology,
    cut,
  );
}
