import { groupBy } from "../collections.js";
import { logit } from "./logistic-regression.js";
import { growByMultiplicativeChange } from "./multiplicative-change.js";
import { Closure, type Ontology, type ScoredPair } from "./ontology.js";

/** The cut is the median of the children's best probabilities, held within these. */
const [LOWEST_CUT, HIGHEST_CUT] = [0.3, 0.5];
/** Parents within these log-odds of a child's best are as good as it. */
const AS_GOOD = 0.4;

/**
 * The edges to publish without review: one parent for each child in the likelier half, and for any that is likelier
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
  const median = bests.toSorted((a, b) => a - b)[bests.length >> 1] ?? HIGHEST_CUT;
  const leading = options.flatMap((own, child) =>
    own.filter(({ probability }) => logit(probability) >= logit(bests[child]) - AS_GOOD),
  );
  const cut = Math.min(HIGHEST_CUT, Math.max(LOWEST_CUT, median));
  return growByMultiplicativeChange(
    leading.filter(({ probability }) => probability > cut),
    ontology,
    cut,
  );
}
