import { obtain } from "../../collections.js";
import { Accumulator } from "../../maths/sparse.js";
import { type Coherence, type CoherenceScorer, TOP_WORDS } from "../coherence.js";
import type { TopicModel } from "../model.js";
import type { Affinity } from "./affinity.js";
import type { Family } from "./families.js";
import type { Group, JoinRules } from "./join.js";

/**
 * Coherence only chooses among the groups at least half as close to a family as its closest. Given a free hand, it
 * would hide every odd tag in the most coherent topic, which scores well and reads badly.
 */
const CLOSE_ENOUGH = 0.5;
const MOST_CANDIDATES = 4;
const PASSES = 5;
/** Light families and light tags hardly change a topic's top words, so only the heaviest are looked at. */
const MOST_FAMILIES = 300;
const MOST_POOLED_TAGS = 40;

/** Moves families between groups to raise the sum, over all tags, of closeness to the group and its coherence. */
export function refineGroups(
  initial: Group[],
  affinity: Affinity,
  rules: JoinRules,
  coherenceOf: (tags: number[]) => number,
): Group[] {
  const groups = [...initial];
  const home = new Int32Array(affinity.length);
  groups.forEach((group, index) => {
    for (const tag of tagsOf(group)) home[tag] = index;
  });
  const worth = (group: Group): number => tagsOf(group).length * coherenceOf(tagsOf(group));

  const settle = (family: Family): boolean => {
    const from = home[family.top];
    const rest = groups.with(
      from,
      groups[from].filter((other) => other !== family),
    );
    const weightLeft = rest[from].reduce((sum, other) => sum + rules.weightOf(other), 0);
    if (weightLeft < 1 || !rules.allows(rest[from])) return false;
    const nearness = new Accumulator(groups.length);
    const sizes = rest.map((group) => group.reduce((sum, { tags }) => sum + tags.length, 0));
    const own = new Set(family.tags);
    for (const tag of own) {
      for (const [other, strength] of affinity[tag])
        if (!own.has(other)) nearness.add(home[other], strength / sizes[home[other]]);
    }
    const closeness = nearness.values;
    const candidates = nearness
      .top(MOST_CANDIDATES)
      .filter((index, _, [closest]) => closeness[index] >= CLOSE_ENOUGH * closeness[closest])
      .map((index) => ({ index, group: rules.arrange([...rest[index], family]) }))
      .filter(({ group }) => rules.allows(group));
    const gains = candidates.map(({ index, group }) =>
      candidates.length > 1 ? closeness[index] + worth(group) - worth(rest[index]) : 0,
    );
    const best = candidates[gains.indexOf(Math.max(...gains))];
    if (!best || best.index === from) return false;
    groups[from] = rest[from];
    groups[best.index] = best.group;
    for (const tag of family.tags) home[tag] = best.index;
    return true;
  };

  const movable = rules.arrange(initial.flat()).slice(0, MOST_FAMILIES);
  for (let pass = 0; pass < PASSES; pass++) if (movable.filter(settle).length === 0) break;
  return groups;
}

export function tagsOf(group: Group): number[] {
  return group.flatMap(({ tags }) => tags);
}

/**
 * Predicts the coherence of the topic that some tags would make, from their pooled SL-LDA counts and with no training.
 * It is NPMI plus UMass as a fraction of a usual topic's, so that both count.
 */
export function predictedCoherence(model: TopicModel, scorer: CoherenceScorer): (tags: number[]) => number {
  const pooled = new Accumulator(model.counts.vocabulary.length);
  const score = (tags: number[]): Coherence => {
    pooled.clear();
    for (const tag of tags) pooled.addRow(model.counts.topicWords, tag, 1);
    return scorer.scoreNumbered(pooled.top(TOP_WORDS));
  };
  const heaviestOf = (tags: Iterable<number>): number[] =>
    [...tags].sort((a, b) => model.sizes[b] - model.sizes[a] || a - b).slice(0, MOST_POOLED_TAGS);
  const sample = heaviestOf(model.labels.keys());
  const usualUmass = Math.max(1, -sample.reduce((sum, tag) => sum + score([tag]).umass, 0) / sample.length);

  const known = new Map<string, number>();
  return (tags) => {
    const heaviest = heaviestOf(tags);
    return obtain(known, heaviest.join(), () => {
      const { npmi, umass } = score(heaviest);
      return npmi + umass / usualUmass;
    });
  };
}
