import { adjustByStrongestPair, clusterLabels, clusterParents } from "../../taxonomy/clustering.js";
import { CANDIDATES, excessShare, type SignalFamily, type Values } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

/** A tag that is also a common word is named by much of a catalogue. This many of those APIs tell the shares well. */
const SAMPLED_APIS = 1000;

const MEANINGS = {
  subsumption: "APIs about the child are also about the parent",
  "shared-apis": "more APIs are about both than chance gives",
  "named-under-parent": "the parent's APIs name the child more often than others do",
  "named-by-parent": "many of the parent's APIs name the child, as they would a synonym or a wider tag",
  "tagged-together": "the child's other tags are the parent more often than chance gives",
  "parent-far-commoner": "the parent is so much commoner that it meets every tag",
  clustering: "clustering the tags puts the child under the parent",
  "parent-commoner": "more APIs are about the parent than about the child",
  "parent-rare": "the parent is a much rarer tag than the child",
  "parent-major": "the parent is one of the catalogue's main tags",
  "child-major": "the child is one of the catalogue's main tags",
  "child-widespread": "much of the catalogue is about the child",
  "child-literal": "the child's APIs use its name, as those of a specific tag do",
  "parent-literal": "the parent's APIs use its name, as those of a specific tag do",
};

/**
 * Which tags go together, and which of two is the wider. An API is about a concept when it has the tag or names it,
 * so that these work where people give an API one tag, and not its broader ones too.
 */
export function coOccurrenceSignals({ tagged, naming, about }: TaggedCatalogue): SignalFamily {
  const { uses, apiCount } = tagged;
  const clustered = adjustByStrongestPair(clusterParents(clusterLabels(tagged), uses), tagged);
  const [togetherWith, namedBy, namedUnder, aboutWith] = [
    tagged.coOccurrences(tagged, SAMPLED_APIS),
    tagged.coOccurrences(naming, SAMPLED_APIS),
    naming.coOccurrences(tagged, SAMPLED_APIS),
    about.coOccurrences(about, SAMPLED_APIS),
  ];
  const selfNamed = uses.map((_, tag) => namedBy(tag).values[tag]);
  const taggings = tagged.labelsOf.columns.length;
  const usual = selfNamed.reduce((sum, count) => sum + count, 0) / taggings;
  // A tag's few uses say little of how literal it is, so it starts from what is usual, which counts as 0.
  const literal = uses.map((count, tag) => Math.sqrt((selfNamed[tag] + 2 * usual) / (count + 2)) - Math.sqrt(usual));
  const major = sharesUpTo(uses);
  const lift = (both: number, one: number, other: number): number =>
    Math.log((both + 1) / ((one * other) / apiCount + 1));
  return {
    meanings: MEANINGS,
    inspect(child) {
      const [together, named, shared] = [togetherWith(child), namedUnder(child), aboutWith(child)];
      const otherTags = together.touched.reduce((sum, tag) => (tag === child ? sum : sum + together.values[tag]), 0);
      const subsumption = (parent: number): number =>
        excessShare(shared.values[parent], about.uses[child], about.uses[parent] / apiCount);
      const measure = (parent: number): Values => ({
        subsumption: subsumption(parent),
        "shared-apis": lift(shared.values[parent], about.uses[child], about.uses[parent]),
        "named-under-parent": lift(named.values[parent], naming.uses[child], uses[parent]),
        "named-by-parent": excessShare(named.values[parent], uses[parent], naming.uses[child] / apiCount),
        "tagged-together": Math.log((together.values[parent] + 1) / ((otherTags * uses[parent]) / taggings + 1)),
        "parent-far-commoner": Math.max(0, Math.log((uses[parent] + 2) / (4 * (uses[child] + 2)))),
        clustering: Number(clustered[child] === parent),
        "parent-commoner": Math.tanh(Math.log(about.uses[parent] / about.uses[child])),
        "parent-rare": Math.max(0, Math.log((uses[child] + 2) / (2 * (uses[parent] + 2)))),
        "parent-major": major[parent],
        "child-major": major[child],
        "child-widespread": Math.sqrt(about.uses[child] / (apiCount + 100)),
        "child-literal": literal[child],
        "parent-literal": literal[parent],
      });
      const aboveChance = (parent: number): boolean => parent !== child && subsumption(parent) > 0;
      const fromClusters = clustered[child] < 0 ? [] : [clustered[child]];
      return {
        candidates: [...shared.top(CANDIDATES, aboveChance), ...together.top(CANDIDATES / 2), ...fromClusters],
        measure: (parent) => (uses[child] > 0 && uses[parent] > 0 ? measure(parent) : {}),
      };
    },
  };
}

/** For each count, the share of the total that the smaller ones make up, with half of the equal ones. */
function sharesUpTo(counts: number[]): number[] {
  const [before, after] = [new Map<number, number>(), new Map<number, number>()];
  let total = 0;
  for (const count of counts.toSorted((a, b) => a - b)) {
    if (!before.has(count)) before.set(count, total);
    total += count;
    after.set(count, total);
  }
  return counts.map((count) => ((before.get(count) as number) + (after.get(count) as number)) / (2 * total));
}
