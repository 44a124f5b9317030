import { compareText, groupBy, tally } from "../collections.js";
import type { Estimate, Round } from "./learner.js";
import { pairKey } from "./ontology.js";

/** A parent above everything still says that the term belongs to the subject. */
const LEAST_SPECIFICITY = 0.1;
/** What another parent is worth to a concept that already has a telling one. */
const SECOND_PARENT = 0.5;
/** How much a likely parent further down counts against this one, when nothing hangs under it yet. */
const CHILDLESS_PARENT = 0.5;

/**
 * Orders the open pairs by what a decision would add: the chance that the parent is right and the most specific one,
 * times how much of the ontology it rules out. Every child's best parent comes before any child's second best.
 */
export function rankByGain(estimates: Estimate[], { ontology, closure }: Round, threshold: number): Estimate[] {
  const instances = new Set(ontology.edges.filter(({ kind }) => kind === "instance-of").map(({ child }) => child));
  const open = estimates.filter(
    (pair) => pair.probability > threshold && !instances.has(pair.parent) && closure.isOpen(pair),
  );
  const classes = ontology.concepts.map(({ iri }) => iri).filter((iri) => closure.descendants(iri).size > 0);
  const classesUnder = tally(classes.flatMap((iri) => [...closure.ancestors(iri)]));
  const specificity = (parent: string): number =>
    Math.max(
      LEAST_SPECIFICITY,
      Math.min(1, 2 * (1 - (classesUnder.get(parent) ?? 0) / Math.max(1, classes.length - 1))),
    );

  const ranked = [...groupBy(open, ({ child }) => child)].flatMap(([child, options]) => {
    const placed = [...closure.ancestors(child)].some((parent) => specificity(parent) === 1);
    const likeliest = options.sort((a, b) => b.belief - a.belief).slice(0, 8);
    return options
      .map((estimate) => {
        const lower = likeliest
          .filter(({ parent }) => closure.ancestors(parent).has(estimate.parent))
          .map(({ parent, belief }) => belief * (closure.descendants(parent).size > 0 ? 1 : CHILDLESS_PARENT));
        const gain = estimate.belief * (1 - Math.max(0, ...lower)) ** 2 * specificity(estimate.parent);
        return { estimate, gain: placed ? gain * SECOND_PARENT : gain, turn: 0 };
      })
      .sort(byGain)
      .map((option, turn) => Object.assign(option, { turn }));
  });
  return ranked.sort((a, b) => a.turn - b.turn || byGain(a, b)).map(({ estimate }) => estimate);
}

function byGain(a: { estimate: Estimate; gain: number }, b: { estimate: Estimate; gain: number }): number {
  return b.gain - a.gain || compareText(pairKey(a.estimate), pairKey(b.estimate));
}
