import { compareText, groupBy } from "../collections.js";
import { logit } from "../maths/logistic-regression.js";
import { Closure, type Ontology, type Pair, pairKey, type ScoredPair } from "./ontology.js";

/**
 * The logarithm of Δ(N) in ST-OL's Eq. 2: the product of k · odds over the pairs N that an edge newly implies.
 * k makes the odds of `threshold` even. A pair with no evidence leaves the likelihood as it is.
 */
export function multiplicativeChange(
  implied: Pair[],
  probabilityOf: (pair: Pair) => number | undefined,
  threshold: number,
): number {
  return implied.reduce((sum, pair) => sum + logit(probabilityOf(pair) ?? threshold) - logit(threshold), 0);
}

/**
 * The user-less local search. Surest child first, each takes the parent with the greatest multiplicative change if
 * that is above 1, and later moves only to a parent below the ones it has.
 */
export function growByMultiplicativeChange(
  pairs: ScoredPair[],
  ontology: Pick<Ontology, "edges" | "rejected">,
  threshold: number,
): ScoredPair[] {
  const closure = new Closure(ontology);
  const probabilities = new Map(pairs.map((pair) => [pairKey(pair), pair.probability]));
  const probabilityOf = (pair: Pair): number | undefined => probabilities.get(pairKey(pair));
  const likely = pairs
    .filter(({ probability }) => probability > threshold)
    .sort((a, b) => b.probability - a.probability || compareText(pairKey(a), pairKey(b)));
  const options = groupBy(likely, ({ child }) => child);
  const refines = ({ child, parent }: Pair): boolean =>
    [...closure.ancestors(child)].every((held) => closure.ancestors(parent).has(held));

  const chosen = new Map<string, ScoredPair>();
  for (let grew = true; grew; ) {
    grew = false;
    for (const [child, candidates] of options) {
      const [best] = candidates
        .filter((edge) => closure.isOpen(edge) && refines(edge))
        .map((edge) => ({ edge, change: multiplicativeChange(closure.newlyImplied(edge), probabilityOf, threshold) }))
        .sort((a, b) => b.change - a.change);
      if (!best || best.change <= 0) continue;
      closure.add(best.edge);
      chosen.set(child, best.edge);
      grew = true;
    }
  }
  return [...chosen.values()];
}
