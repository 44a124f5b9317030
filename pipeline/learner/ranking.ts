import { compareText, groupBy } from "../collections.js";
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
  /** How much moves with the concept, from 1. No question about it gains more. */
  reach(concept: string): number;
  /** Every candidate parent, open or not, the likeliest first. */
  candidatesOf(child: string): Estimate[];
  placeOf?(child: string): MachinePlace | undefined;
  /** After this many questions about one parent, the next has lost half of its gain. */
  patience?: number;
}

/** A parent above everything still says that the term belongs to the subject. */
const LEAST_SPECIFICITY = 0.1;
/** Beside a first parent for a concept: one for a new term or for one whose parent is vague, and a further one. */
const WORTH = { newTerm: 0.6, further: 0.3 };
/** Beside giving a concept a right parent: taking away a wrong one, and a wrong grouping, which claims less. */
const [EDGE_WORTH, GROUPING_WORTH] = [0.4, 0.15];
/** How much a likely parent further down counts against this one, when nothing hangs under it yet. */
const CHILDLESS_PARENT = 0.5;
const PARENTS_A_CHILD = 8;

/** What so many APIs and concepts count for. By the cube root, so that the sure edges of large branches do not come first. */
export const reachOf: (affected: number) => number = Math.cbrt;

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

/** Gives the questions about a child, best first. */
function questionsIn(context: RankingContext): (child: string) => RankedPair[] {
  const { hierarchy, above, settled, reach, candidatesOf, placeOf } = context;
  const [specificity, isOpen] = [specificityIn(hierarchy), opennessIn(context)];
  return (child) => {
    const likeliest = candidatesOf(child).filter(isOpen).slice(0, PARENTS_A_CHILD);
    // The chance that the parent is right and the most specific one, times how much of the ontology it rules out.
    const options = likeliest.map((estimate): RankedPair => {
      let lower = 0;
      for (const { parent, belief } of likeliest) {
        if (parent === estimate.parent || !above(parent).has(estimate.parent)) continue;
        lower = Math.max(lower, belief * (hierarchy.edgesBelow(parent).length > 0 ? 1 : CHILDLESS_PARENT));
      }
      return { estimate, gain: estimate.belief * (1 - lower) ** 2 * specificity(estimate.parent) };
    });
    const place = placeOf?.(child);
    const questions = (place ? besidePlace(options, place) : options).sort(byGain);
    const parents = hierarchy.parents(child);
    const isVague = settled.has(child) && parents.length > 0 && parents.every((parent) => specificity(parent) < 1);
    const worth = isTermId(child) || isVague ? WORTH.newTerm : settled.has(child) ? WORTH.further : reach(child);
    // What is probably wrong is not worth asking just because much hangs on it.
    for (const each of questions)
      each.gain = Math.min(1, each.gain) * worth * (worth > 1 ? Math.min(1, 2 * each.estimate.belief) : 1);
    return questions;
  };
}

/**
 * Orders the questions by what a decision is expected to put right: the doubt, times what moves with the child. Every
 * child's first question comes before any child's second. A child is not looked at until the gains have come down to
 * its reach, so the first questions of a large catalogue cost little.
 */
export function* rankByGain(children: Iterable<string>, context: RankingContext): Generator<RankedPair> {
  const { reach, patience = Number.POSITIVE_INFINITY } = context;
  const questionsOf = questionsIn(context);
  const tiers = groupBy(children, (child) => Math.ceil(Math.log2(reach(child))));
  const asked = new Map<string, number>();
  const later: RankedPair[][] = [];
  let [found, spread]: RankedPair[][] = [[], []];
  for (let tier = Math.max(0, ...tiers.keys()); tier >= 0; tier--) {
    for (const child of tiers.get(tier) ?? []) {
      const [lead, ...others] = questionsOf(child);
      if (lead) found.push(lead);
      if (others.length > 0) later.push(others);
    }
    const least = tier > 0 ? 2 ** (tier - 1) : 0;
    const isDue = ({ gain }: RankedPair): boolean => gain >= least;
    spread = spreadOut(found.filter(isDue).sort(byGain), ({ estimate }) => estimate.parent, patience, asked).concat(
      spread,
    );
    yield* spread.filter(isDue).sort(byGain);
    [found, spread] = [found, spread].map((pairs) => pairs.filter((pair) => !isDue(pair)));
  }
  for (let turn = 0; turn < PARENTS_A_CHILD; turn++) {
    for (const { estimate } of later.flatMap((others) => others[turn] ?? []).sort(byGain)) yield { estimate, gain: 0 };
  }
}

/** Each child's estimates, the likeliest first. */
export function byChild(estimates: Estimate[]): Map<string, Estimate[]> {
  const groups = groupBy(estimates, ({ child }) => child);
  for (const own of groups.values()) own.sort(byBelief);
  return groups;
}

export const byBelief = (one: Estimate, other: Estimate): number =>
  other.belief - one.belief || compareText(one.parent, other.parent);

/**
 * Orders by gain, once each question has lost some of it for every earlier one with the same key, so that no key floods
 * the queue. After `patience` questions it has lost half. `asked` counts those that were answered already.
 */
export function spreadOut<Item extends { gain: number }>(
  bestFirst: Item[],
  keyOf: (item: Item) => string,
  patience: number,
  asked = new Map<string, number>(),
): Item[] {
  return bestFirst
    .map((item) => {
      const earlier = asked.get(keyOf(item)) ?? 0;
      asked.set(keyOf(item), earlier + 1);
      return { ...item, gain: item.gain / (1 + earlier / patience) };
    })
    .sort((a, b) => b.gain - a.gain);
}

/** The questions about a child that the machine has placed. Another parent would take the place of that one. */
function besidePlace(options: RankedPair[], place: MachinePlace): RankedPair[] {
  const doubt = 1 - place.belief;
  if (place.standing === "edge") {
    const better = options.filter(({ estimate }) => estimate.belief > place.belief);
    return [
      { estimate: place, gain: EDGE_WORTH * doubt },
      ...better.map(({ estimate, gain }) => ({ estimate, gain: (1 + EDGE_WORTH) * gain * doubt })),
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
