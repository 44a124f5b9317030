import { compareText, groupBy, obtain } from "../collections.js";
import type { Hierarchy } from "../taxonomy/hierarchy.js";
import type { Estimate, Round } from "./learner.js";
import { instancesOf } from "./ontology.js";
import { isTermId } from "./term-nodes.js";

/** Where the machine has put a concept, with the chance that this is right. */
export interface MachinePlace extends Estimate {
  standing: "edge" | "grouping";
}

/** One question about a child. */
export interface RankedPair {
  estimate: Estimate | MachinePlace;
  /** What a decision is expected to put right. It is 0 for all but the child's first question. */
  gain: number;
}

export interface RankingContext extends Round {
  /** Concepts that a person, an agent or the ontology has placed. */
  settled: ReadonlySet<string>;
  places: ReadonlyMap<string, MachinePlace>;
  /** How much moves with the concept, from 1. */
  reach(concept: string): number;
}

/** A parent above everything still says that the term belongs to the subject. */
const LEAST_SPECIFICITY = 0.1;
/** Beside a first parent for a concept: one for a new term or for one whose parent is vague, and a further one. */
export const WORTH = { newTerm: 0.6, further: 0.3 };
/** A grouping claims less than an edge, so a wrong one does less harm. */
const GROUPING_WORTH = 0.5;
/** How much a likely parent further down counts against this one, when nothing hangs under it yet. */
const CHILDLESS_PARENT = 0.5;
const PARENTS_A_CHILD = 8;

/** For each concept, the sum of `amountOf` over all that lies below it, once for each path. */
export function totalsBelow(
  hierarchy: Pick<Hierarchy, "topDown" | "parents">,
  amountOf: (concept: string) => number,
): Map<string, number> {
  const totals = new Map<string, number>();
  for (const concept of hierarchy.topDown().reverse()) {
    const total = amountOf(concept) + (totals.get(concept) ?? 0);
    for (const parent of hierarchy.parents(concept)) totals.set(parent, total + (totals.get(parent) ?? 0));
  }
  return totals;
}

/** A parent that rules out half of the concepts with children is as telling as any. */
function specificityIn(hierarchy: Hierarchy): (parent: string) => number {
  const classesUnder = totalsBelow(hierarchy, (concept) => Number(hierarchy.edgesBelow(concept).length > 0));
  return (parent) => {
    const ruledOut = 1 - (classesUnder.get(parent) ?? 0) / Math.max(1, classesUnder.size - 1);
    return Math.max(LEAST_SPECIFICITY, Math.min(1, 2 * ruledOut));
  };
}

/** `Hierarchy.isOpen`, which is asked in full only where a rejection lies below the child. */
function opennessIn({ ontology, hierarchy, rejected, above }: Round): (pair: Estimate) => boolean {
  const instances = instancesOf(ontology);
  const overRejection = new Set(ontology.rejected.flatMap(({ child }) => [child, ...above(child)]));
  return (pair) => {
    const { child, parent } = pair;
    if (child === parent || instances.has(parent) || above(parent).has(child)) return false;
    if (overRejection.has(child)) return hierarchy.isOpen(pair, rejected);
    return hierarchy.edgesAbove(child).every((held) => held.parent !== parent && !above(held.parent).has(parent));
  };
}

/**
 * Orders the questions by what a decision is expected to put right: the doubt, times what moves with the child. Every
 * child's first question comes before any child's second.
 */
export function rankByGain(
  estimates: Estimate[],
  context: RankingContext,
): { first: RankedPair[]; later(): RankedPair[] } {
  const { hierarchy, above, settled, places, reach } = context;
  const [specificity, isOpen] = [specificityIn(hierarchy), opennessIn(context)];
  const byChild = groupBy(estimates.filter(isOpen), ({ child }) => child);
  for (const child of places.keys()) obtain(byChild, child, () => []);
  const first: RankedPair[] = [];
  const later = new Map<number, RankedPair[]>();
  for (const [child, open] of byChild) {
    const likeliest = open
      .sort((a, b) => b.belief - a.belief || compareText(a.parent, b.parent))
      .slice(0, PARENTS_A_CHILD);
    const place = places.get(child);
    const isVague = settled.has(child) && hierarchy.parents(child).every((parent) => specificity(parent) < 1);
    const isNew = isTermId(child) || (isVague && hierarchy.edgesAbove(child).length > 0);
    const worth = isNew ? WORTH.newTerm : settled.has(child) ? WORTH.further : reach(child);
    // The chance that the parent is right and the most specific one, times how much of the ontology it rules out.
    const options = likeliest.map((estimate): RankedPair => {
      let lower = 0;
      for (const { parent, belief } of likeliest) {
        if (parent === estimate.parent || !above(parent).has(estimate.parent)) continue;
        lower = Math.max(lower, belief * (hierarchy.edgesBelow(parent).length > 0 ? 1 : CHILDLESS_PARENT));
      }
      return { estimate, gain: estimate.belief * (1 - lower) ** 2 * specificity(estimate.parent) };
    });
    const [lead, ...others] = (place ? besidePlace(options, place) : options).sort(byGain);
    // What is probably wrong is not worth asking just because much hangs on it.
    const likelihood = worth > 1 ? Math.min(1, 2 * lead.estimate.belief) : 1;
    first.push({ estimate: lead.estimate, gain: lead.gain * worth * likelihood });
    for (const [turn, other] of others.entries()) obtain(later, turn, () => []).push(other);
  }
  return {
    first: first.sort(byGain),
    later: () =>
      [...later.values()].flatMap((turn) => turn.sort(byGain)).map(({ estimate }) => ({ estimate, gain: 0 })),
  };
}

/** The questions about a child that the machine has placed. Another parent would take the place of that one. */
function besidePlace(options: RankedPair[], place: MachinePlace): RankedPair[] {
  const doubt = 1 - place.belief;
  if (place.standing === "edge") {
    const better = options.filter(({ estimate }) => estimate.belief > place.belief);
    return [
      { estimate: place, gain: doubt },
      ...better.map(({ estimate, gain }) => ({ estimate, gain: 2 * gain * doubt })),
    ];
  }
  const asIsA = options.find(({ estimate }) => estimate.parent === place.parent);
  const estimate = asIsA ? { ...asIsA.estimate, standing: place.standing } : place;
  return [
    { estimate, gain: Math.max(asIsA?.gain ?? 0, GROUPING_WORTH * doubt) },
    ...options.filter((option) => option !== asIsA),
  ];
}

function byGain({ gain, estimate }: RankedPair, other: RankedPair): number {
  return (
    other.gain - gain ||
    compareText(estimate.child, other.estimate.child) ||
    compareText(estimate.parent, other.estimate.parent)
  );
}
