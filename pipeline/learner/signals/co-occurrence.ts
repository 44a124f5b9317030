import { adjustByStrongestPair, clusterLabels, clusterParents } from "../../taxonomy/clustering.js";
import type { Signal } from "../signal.js";
import { CANDIDATES, excessShare, type SignalFamily } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

/** A tag that is also a common word is named by much of a catalogue. This many of those APIs tell the shares well. */
const SAMPLED_APIS = 1000;

const SIGNALS: Signal[] = [
  { name: "subsumption", meaning: "APIs about the child are also about the parent", priorWeight: 2 },
  { name: "shared-apis", meaning: "the two tags share more APIs than chance gives", priorWeight: 0.1 },
  { name: "clustering", meaning: "clustering the tags puts the child under the parent", priorWeight: 0.1 },
  { name: "names-parent", meaning: "the descriptions of the child's APIs name the parent", priorWeight: 0.5 },
  { name: "parent-commoner", meaning: "more APIs are about the parent than about the child", priorWeight: 0.5 },
  { name: "parent-rare", meaning: "the parent is a much rarer tag than the child", priorWeight: -0.25 },
  { name: "child-literal", meaning: "the child's APIs use its name, as those of a specific tag do", priorWeight: 1.25 },
  {
    name: "parent-literal",
    meaning: "the parent's APIs use its name, as those of a specific tag do",
    priorWeight: -1.25,
  },
];

/**
 * Which tags go together, and which of two is the wider. An API is about a concept when it has the tag or names it,
 * so that these work where people give an API one tag, and not its broader ones too.
 */
export function coOccurrenceSignals({ tagged, naming, about }: TaggedCatalogue): SignalFamily {
  const { uses, apiCount } = tagged;
  const clustered = adjustByStrongestPair(clusterParents(clusterLabels(tagged), uses), tagged);
  const [togetherWith, namedBy, aboutWith] = [
    tagged.coOccurrences(),
    tagged.coOccurrences(naming),
    about.coOccurrences(about, SAMPLED_APIS),
  ];
  const selfNamed = uses.map((_, tag) => namedBy(tag).values[tag]);
  const usual = selfNamed.reduce((sum, count) => sum + count, 0) / tagged.labelsOf.columns.length;
  // A tag's few uses say little of how literal it is, so it starts from what is usual, which counts as 0.
  const literal = uses.map((count, tag) => Math.sqrt((selfNamed[tag] + 2 * usual) / (count + 2)) - Math.sqrt(usual));
  return {
    signals: SIGNALS,
    inspect(child) {
      const [together, named, subsumption] = [togetherWith(child), namedBy(child), aboutWith(child)];
      for (const parent of subsumption.touched) {
        const chance = about.uses[parent] / apiCount;
        subsumption.values[parent] = excessShare(subsumption.values[parent], about.uses[child], chance);
      }
      const measure = (parent: number): Record<string, number> => ({
        subsumption: subsumption.values[parent],
        "shared-apis": Math.max(
          0,
          Math.log((together.values[parent] + 1) / ((uses[child] * uses[parent]) / apiCount + 1)),
        ),
        clustering: Number(clustered[child] === parent),
        "names-parent": excessShare(named.values[parent], uses[child], naming.uses[parent] / apiCount),
        "parent-commoner": Math.tanh(Math.log(about.uses[parent] / about.uses[child])),
        "parent-rare": Math.max(0, Math.log(uses[child] / (2 * uses[parent]))),
        "child-literal": literal[child],
        "parent-literal": literal[parent],
      });
      const fromClusters = clustered[child] < 0 ? [] : [clustered[child]];
      return {
        candidates: [...subsumption.top(CANDIDATES), ...together.top(CANDIDATES / 2), ...fromClusters],
        measure: (parent) => (uses[child] > 0 && uses[parent] > 0 ? measure(parent) : {}),
      };
    },
  };
}
