import { compareText, groupBy } from "../collections.js";
import { logit } from "../maths/logistic-regression.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { type Ontology, type Pair, pairKey, type ScoredPair } from "./ontology.js";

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

/** The pairs that an edge would add to what the hierarchy entails, itself included. */
function newlyImplied({ child, parent }: Pair, hierarchy: Hierarchy): Pair[] {
  const higher = [parent, ...hierarchy.entailedAbove(parent)];
  return [child, ...hierarchy.entailedBelow(child)].flatMap((lower) => {
    const held = hierarchy.entailedAbove(lower);
    return higher.filter((upper) => !held.has(upper)).map((upper) => ({ child: lower, parent: upper }));
  });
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
  const [hierarchy, rejected] = [new Hierarchy(ontology.edges), new Hierarchy(ontology.rejected)];
  const probabilities = new Map(pairs.map((pair) => [pairKey(pair), pair.probability]));
  const probabilityOf = (pair: Pair): number | undefined => probabilities.get(pairKey(pair));
  const likely = pairs
    .filter(({ probability }) => probability > threshold)
    .sort((a, b) => b.probability - a.probability || compareText(pairKey(a), pairKey(b)));
  const options = groupBy(likely, ({ child }) => child);
  const refines = ({ child, parent }: Pair): boolean =>
    hierarchy.parents(child).every((held) => hierarchy.implies(parent, held));

  const chosen = new Map<string, ScoredPair>();
  for (let grew = true; grew; ) {
    grew = false;
    for (const [child, candidates] of options) {
      const [best] = candidates
        .filter((edge) => hierarchy.isOpen(edge, rejected) && refines(edge))
        .map((edge) => ({
          edge,
          change: multiplicativeChange(newlyImplied(edge, hierarchy), probabilityOf, threshold),
        }))
        .sort((a, b) => b.change - a.change);
      if (!best || best.change <= 0) continue;
      hierarchy.add(best.edge);
      chosen.set(child, best.edge);
      grew = true;
    }
  }
  return [...chosen.values()];
}
