import { groupBy, obtain } from "../../collections.js";
import { Accumulator } from "../../maths/sparse.js";
import { CANDIDATES, keepStrongest, type SignalFamily } from "./family.js";
import type { Senses } from "./senses.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

/** Each step up says less of where it started. */
const STEP_DECAY = 0.8;
/** How far up the words of a sense, and those of its definition, still describe what lies below. */
const [NAMING_STEPS, DEFINING_STEPS] = [5, 3];
/** Beyond this many kinds, a sense is no likelier to be a parent for having more. */
const MOST_BREADTH = 2000;

const MEANINGS = {
  "named-above": "the parent's label is in the name of something that WordNet puts above the child",
  "defined-by-parent": "WordNet defines the child, or what is above it, in the parent's words",
  "words-defined-by-parent": "WordNet defines the child's typical words by the parent",
  "defined-like-parent": "the parent's APIs use the words that define the child",
  "parent-broad": "WordNet has many kinds of the parent",
  "parent-vague": "the parent's label has many meanings",
  "child-vague": "the child's label has many meanings",
  "child-basic": "WordNet defines many words by the child's label",
  "proper-name": "one is the name of a place or a people, and WordNet does not put it under the other",
  "name-within-name": "both are names of places or peoples, and WordNet puts the child within the parent",
};

type Weights = Map<string, number>;

/** What WordNet's definitions say, held against the labels and the descriptions of the other concepts. */
export function wordNetSignals(catalogue: TaggedCatalogue, senses: Senses): SignalFamily {
  const { wordNet } = senses;
  const labels = catalogue.labelStems;
  const byLabel = groupBy([...labels.keys()], (concept) => labels[concept].join(" "));

  const stemsAbove = (starts: Iterable<[string, number]>, part: "words" | "definition", most: number): Weights => {
    const stems: Weights = new Map();
    for (const [start, likelihood] of starts) {
      for (const [id, steps] of senses.above(start)) {
        if (steps > most) break;
        const weight = steps === 0 ? likelihood : likelihood * STEP_DECAY ** steps * senses.concreteness(id);
        for (const stem of wordNet.sense(id)[part]) keepStrongest(stems, stem, weight);
      }
    }
    return stems;
  };
  const inLabels = new Set(labels.flat());
  const definers = new Map<number, [string, number][]>();
  /** The stems of labels by which WordNet defines a word of the texts. */
  const definersOf = (number: number): [string, number][] =>
    obtain(definers, number, () => {
      const word = catalogue.stems[number];
      const sense = wordNet.senseOfStem(word);
      if (!sense) return [];
      const starts = new Map([[sense, 1]]);
      const stems = stemsAbove(starts, "words", 3);
      for (const [stem, weight] of stemsAbove(starts, "definition", 1)) keepStrongest(stems, stem, weight);
      return [...stems].filter(([stem]) => stem !== word && inLabels.has(stem));
    });

  const synonyms = senses.of.map((own) => stemsAbove(own, "words", 0));
  const isName = senses.of.map(([likeliest]) => likeliest !== undefined && wordNet.sense(likeliest[0]).isName);
  const breadths = senses.of.map((own) =>
    [...own].reduce((sum, [id, likelihood]) => sum + likelihood * Math.min(MOST_BREADTH, wordNet.sense(id).breadth), 1),
  );
  const definition = new Accumulator(catalogue.stems.length);
  const pointed = new Accumulator(labels.length);

  return {
    meanings: MEANINGS,
    inspect(child) {
      const own = senses.of[child];
      const [naming, defining] = [
        stemsAbove(own, "words", NAMING_STEPS),
        stemsAbove(own, "definition", DEFINING_STEPS),
      ];
      const typical: Weights = new Map();
      for (const [word, share] of catalogue.keyStems(child)) {
        for (const [stem, weight] of definersOf(word)) typical.set(stem, (typical.get(stem) ?? 0) + share * weight);
      }
      const near = stemsAbove(own, "definition", 1);
      for (const [stem, weight] of stemsAbove(own, "words", 1)) keepStrongest(near, stem, weight);
      const derived = [...own].flatMap(([id, likelihood]) =>
        wordNet.sense(id).derived.map((other): [string, number] => [other, likelihood / 2]),
      );
      for (const [stem, weight] of stemsAbove(derived, "definition", 0)) keepStrongest(near, stem, weight);
      for (const stem of labels[child]) near.set(stem, 1.5);
      const length = Math.hypot(...[...near].map(([stem, weight]) => weight * senses.rarity(stem)));
      definition.clear();
      pointed.clear();
      for (const [stem, weight] of near) {
        const number = catalogue.vocabulary.get(stem);
        if (number === undefined) continue;
        definition.add(number, (weight * senses.rarity(stem)) / length);
        pointed.addRow(catalogue.claims, number, definition.values[number]);
      }
      const labelled = (stems: Weights, least: number): number[] =>
        [...stems].flatMap(([stem, weight]) => (weight > least && byLabel.get(stem)) || []);
      const ancestors = senses.ancestors(child);
      const basic =
        labels[child].length > 0 ? Math.log1p(Math.min(...labels[child].map(wordNet.definitionsWith))) / 3 : 0;
      return {
        candidates: [
          ...labelled(naming, 0.3),
          ...labelled(defining, 0.3),
          ...labelled(typical, 0.1),
          ...pointed.top(CANDIDATES / 2),
        ],
        measure(parent) {
          const label = labels[parent];
          const within = ancestors.get(parent) ?? 0;
          return {
            "named-above": meanWeight(label, naming),
            "defined-by-parent": Math.max(meanWeight(label, defining), strongestShared(synonyms[parent], defining)),
            "words-defined-by-parent": Math.sqrt(meanWeight(label, typical)),
            "defined-like-parent": Math.sqrt(catalogue.profileProduct(parent, definition.values)),
            "parent-broad": Math.log(breadths[parent]) / 3,
            "parent-vague": Math.log(1 + senses.of[parent].size),
            "child-vague": Math.log(1 + own.size),
            "child-basic": basic,
            "proper-name": Number(isName[child] !== isName[parent] && !within),
            "name-within-name": isName[child] && isName[parent] ? Math.max(within, meanWeight(label, naming)) : 0,
          };
        },
      };
    },
  };
}

function meanWeight(stems: string[], weights: Weights): number {
  return stems.reduce((sum, stem) => sum + (weights.get(stem) ?? 0) / stems.length, 0);
}

function strongestShared(one: Weights, other: Weights): number {
  let strongest = 0;
  one.forEach((weight, key) => {
    strongest = Math.max(strongest, weight * (other.get(key) ?? 0));
  });
  return strongest;
}
