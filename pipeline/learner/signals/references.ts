import { groupBy, obtain } from "../../collections.js";
import type { ReferenceClass } from "../../taxonomy/references/classes.js";
import { labelWords } from "../../text/label-words.js";
import { termKey } from "../../text/term-key.js";
import { type SignalName, signal } from "../pair-table.js";
import { headsOf } from "./labels.js";
import type { KnownConcept, NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

/** For a child, the concepts that a reference puts above it, each with a strength from 0 to 1. */
export type StatedAbove = (child: number) => Map<number, number>;

export interface StatingSource {
  /** Without a signal of its own, it counts only where the APIs can say little. */
  trusted?: SignalName;
  above: StatedAbove;
}

const MOST_STEPS = 12;
/** A nearer ancestor is the better parent. */
export const STEP_DECAY = 0.95;
const OFFERED = 6;

export function keepStrongest<Key>(strengths: Map<Key, number>, key: Key, strength: number): void {
  if (strength > (strengths.get(key) ?? 0)) strengths.set(key, strength);
}

/** What lies above the start, each with the number of steps to it, nearest first. Safe on cycles. */
export function stepsAbove<Node>(
  start: Node,
  parentsOf: (node: Node) => Iterable<Node>,
  most: number,
): Map<Node, number> {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps) {
    if (count === most) break;
    for (const parent of parentsOf(node)) if (!steps.has(parent)) steps.set(parent, count + 1);
  }
  return steps;
}

/** A concept stands for the classes with its IRI or a label of it. */
export function classesAbove({ all, keys }: NumberedConcepts, classes: ReferenceClass[]): StatedAbove {
  const parentsOf = new Map(classes.map(({ iri, parents }) => [iri, parents]));
  const keyed = classes.flatMap(({ iri, labels }) => labels.map((label) => ({ iri, key: termKey(label) })));
  const byKey = groupBy(keyed, ({ key }) => key);
  const conceptsOf = new Map<string, number[]>();
  const classesOf = all.map(({ iri }, concept) => {
    const own = [iri, ...keys[concept].flatMap((key) => byKey.get(key)?.map((match) => match.iri) ?? [])];
    for (const match of own) obtain(conceptsOf, match, () => []).push(concept);
    return own.filter((match) => parentsOf.has(match));
  });
  return (child) => {
    const ancestors = new Map<number, number>();
    for (const start of classesOf[child]) {
      for (const [iri, steps] of stepsAbove(start, (node) => parentsOf.get(node) ?? [], MOST_STEPS)) {
        if (steps === 0) continue;
        for (const concept of conceptsOf.get(iri) ?? []) keepStrongest(ancestors, concept, STEP_DECAY ** (steps - 1));
      }
    }
    return ancestors;
  };
}

/** What is in "Indoor sports" is a sport, and what is in "Music genres" has to do with music. */
export function categoriesAbove({ all, byKey }: NumberedConcepts): StatedAbove {
  const phrasesOf = ({ label, score }: NonNullable<KnownConcept["classes"]>[number]): [string, number][] => {
    const words = labelWords(label);
    const heads = headsOf(words);
    return [
      [label, score],
      ...words.map((word): [string, number] => [word, score * (heads.includes(word) ? 0.8 : 0.5)]),
    ];
  };
  return (child) => {
    const parents = new Map<number, number>();
    for (const [phrase, strength] of all[child].classes?.flatMap(phrasesOf) ?? []) {
      for (const parent of byKey.get(termKey(phrase)) ?? []) keepStrongest(parents, parent, strength);
    }
    return parents;
  };
}

/** What others have said of the concepts. The fewer APIs can speak of a pair, the more that counts. */
export function referenceSignals(concepts: NumberedConcepts, sources: StatingSource[]): SignalFamily {
  const said = concepts.all.map((_, concept) => sources.map(({ above }) => above(concept)));
  const strongest = said.map((own, child) => {
    const merged = new Map<number, number>();
    for (const parents of own) for (const [parent, value] of parents) keepStrongest(merged, parent, value);
    merged.delete(child);
    return merged;
  });
  // References that place most of a list know its words in its own senses. Of jargon they place little, and wrongly.
  const covered = strongest.reduce((sum, own) => sum + Math.max(0, ...own.values()), 0) / concepts.count;
  let child = 0;
  /** A dog is an animal, but belongs under "mammal" when that is a concept too. */
  const nearness = (parent: number): number => {
    let through = 0;
    for (const [other, value] of strongest[child]) {
      if (!strongest[parent].has(other)) through = Math.max(through, value * (strongest[other].get(parent) ?? 0));
    }
    return 1 - 0.75 * through;
  };
  const stated = (parents: Map<number, number>, parent: number): number =>
    parents.has(parent) ? (parents.get(parent) as number) * nearness(parent) : 0;
  return {
    signals: [
      ...sources.flatMap(({ trusted }, source) =>
        trusted ? { ...trusted, value: (parent: number) => stated(said[child][source], parent) } : [],
      ),
      signal(
        "reference-alone",
        "a reference puts it there, and few APIs can tell otherwise",
        (parent) => stated(strongest[child], parent) * concepts.scarcity(child, parent) * 3 * covered,
      ),
      signal("few-apis", "the tags are on too few APIs for those to speak against it", (parent) =>
        concepts.scarcity(child, parent),
      ),
    ],
    focus(concept, offer) {
      child = concept;
      for (const [parent] of [...strongest[child]].sort((a, b) => b[1] - a[1]).slice(0, OFFERED)) offer(parent);
    },
  };
}
