import { compareText, groupBy, tally } from "../collections.js";
import type { Estimate, Round } from "./learner.js";
import { instancesOf, pairKey } from "./ontology.js";
import { isTermId } from "./term-nodes.js";

export interface Ranked {
  estimate: Estimate;
  gain: number;
  /** 0 for a child's best parent, 1 for its second best, and so on. */
  turn: number;
}

/** A parent above everything still says that the term belongs to the subject. */
const LEAST_SPECIFICITY = 0.1;
/** What a parent is worth to a concept with none, to a new term or one with only a vague parent, and to the rest. */
const WORTH = { orphan: 1, newTerm: 0.6, placed: 0.3 };
/** How much a likely parent further down counts against this one, when nothing hangs under it yet. */
const CHILDLESS_PARENT = 0.5;
const PARENTS_A_CHILD = 8;

/**
 * Orders the open pairs by what a decision would add: the chance that the parent is right and the most specific one,
 * times how much of the ontology it rules out. Every child's best parent comes before any child's second best.
 */
export function rankByGain(estimates: Estimate[], { ontology, hierarchy, rejected, above, below }: Round): Ranked[] {
  const instances = instancesOf(ontology);
  const open = estimates.filter((pair) => !instances.has(pair.parent) && hierarchy.isOpen(pair, rejected));
  const classes = ontology.concepts.map(({ iri }) => iri).filter((iri) => below(iri).size > 0);
  const classesUnder = tally(classes.flatMap((iri) => [...above(iri)]));
  // A parent that rules out half of the concepts with children is as telling as any.
  const specificity = (parent: string): number => {
    const ruledOut = 1 - (classesUnder.get(parent) ?? 0) / Math.max(1, classes.length - 1);
    return Math.max(LEAST_SPECIFICITY, Math.min(1, 2 * ruledOut));
  };

  const ranked: Ranked[] = [];
  for (const [child, all] of groupBy(open, (pair) => pair.child)) {
    const isPlaced = [...above(child)].some((parent) => specificity(parent) === 1);
    const worth = isPlaced ? WORTH.placed : isTermId(child) || above(child).size > 0 ? WORTH.newTerm : WORTH.orphan;
    const likeliest = all
      .sort((a, b) => b.belief - a.belief || compareText(a.parent, b.parent))
      .slice(0, PARENTS_A_CHILD);
    const options = likeliest.map((estimate) => {
      let lower = 0;
      for (const { parent, belief } of likeliest) {
        if (!above(parent).has(estimate.parent)) continue;
        lower = Math.max(lower, belief * (below(parent).size > 0 ? 1 : CHILDLESS_PARENT));
      }
      return { estimate, gain: estimate.belief * (1 - lower) ** 2 * specificity(estimate.parent) * worth, turn: 0 };
    });
    for (const [turn, option] of options.sort(byGain).entries()) ranked.push(Object.assign(option, { turn }));
  }
  return ranked.sort((a, b) => a.turn - b.turn || byGain(a, b));
}

function byGain(a: Ranked, b: Ranked): number {
  return b.gain - a.gain || compareText(pairKey(a.estimate), pairKey(b.estimate));
}
