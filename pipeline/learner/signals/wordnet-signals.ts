import { groupBy, obtain, unique } from "../../collections.js";
import { Accumulator, transpose } from "../../sparse.js";
import type { WordNet } from "../../taxonomy/references/wordnet.js";
import { termKey } from "../../text/term-key.js";
import type { Signal } from "../signal.js";
import { CANDIDATES, keepStrongest, type SignalFamily, stepsAbove } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

const MOST_SENSES = 8;
/** Senses less likely than this, beside a concept's likeliest, are dropped. */
const LEAST_LIKELY = 0.15;
const MOST_STEPS = 8;
/** Beyond this many kinds, a sense is no likelier to be a parent for having more. */
const MOST_BREADTH = 2000;
const DEFINITIONS = 100_000;

const SIGNALS: Signal[] = [
  { name: "defined-by-parent", meaning: "WordNet's definition of the child names the parent", priorWeight: 1.25 },
  { name: "defined-like-parent", meaning: "the parent's APIs use the words that define the child", priorWeight: 2 },
  { name: "parent-broad", meaning: "WordNet has many kinds of the parent", priorWeight: 0.1 },
  { name: "child-basic", meaning: "the child is a basic notion, which defines many others", priorWeight: -0.5 },
  {
    name: "name-and-subject",
    meaning: "one is the name of a place or a people, and the other is not",
    priorWeight: -1.5,
  },
];

/** What each concept means in WordNet. */
export class Meanings {
  /** How likely each sense is, beside the likeliest. */
  private readonly senses: Map<string, number>[];
  private readonly conceptsBySense = new Map<string, number[]>();

  constructor(
    private readonly catalogue: TaggedCatalogue,
    private readonly wordNet: WordNet,
  ) {
    this.senses = catalogue.concepts.map((_, concept) => this.disambiguate(concept));
    this.senses.forEach((senses, concept) => {
      for (const sense of senses.keys()) obtain(this.conceptsBySense, sense, () => []).push(concept);
    });
  }

  /** The concepts that WordNet puts above the child, by how likely both senses are and how near. */
  ancestors(child: number): Map<number, number> {
    const ancestors = new Map<number, number>();
    for (const [start, likelihood] of this.senses[child]) {
      for (const [sense, steps] of this.above(start, MOST_STEPS)) {
        for (const concept of steps > 0 ? (this.conceptsBySense.get(sense) ?? []) : []) {
          const both = Math.sqrt(likelihood * (this.senses[concept].get(sense) as number));
          keepStrongest(ancestors, concept, both * 0.95 ** (steps - 1));
        }
      }
    }
    return ancestors;
  }

  /** What the definitions say, for tags whose descriptions they can be held against. */
  definitionSignals(): SignalFamily {
    const { catalogue, wordNet } = this;
    const oneWord = catalogue.phrases.map(([stems], concept) => ({
      concept,
      stem: stems?.length === 1 ? stems[0] : "",
    }));
    const byStem = groupBy(oneWord, ({ stem }) => stem);
    const holders = transpose(catalogue.profiles, catalogue.vocabulary.size);
    const cosines = new Accumulator(catalogue.concepts.length);
    const isName = this.senses.map((senses) =>
      [...senses].some(([id, likelihood]) => likelihood === 1 && wordNet.sense(id).isName),
    );
    const breadths = this.senses.map((senses) =>
      [...senses].reduce(
        (sum, [id, likelihood]) => sum + likelihood * Math.min(MOST_BREADTH, wordNet.sense(id).breadth + 1),
        1,
      ),
    );
    return {
      signals: SIGNALS,
      inspect: (child) => {
        const definers = new Map<number, number>();
        for (const [stem, weight] of this.definingStems(child, 2)) {
          for (const { concept } of byStem.get(stem) ?? []) keepStrongest(definers, concept, weight);
        }
        cosines.clear();
        for (const [stem, weight] of this.definitionVector(child)) {
          const number = catalogue.vocabulary.get(stem);
          if (number !== undefined) cosines.addRow(holders, number, weight);
        }
        const ancestors = this.ancestors(child);
        const { stem } = oneWord[child];
        const basic = stem ? Math.log((3 + wordNet.definitionsWith(stem)) / 12) / 3 : 0;
        return {
          candidates: [
            ...[...definers.keys()].filter((concept) => (definers.get(concept) as number) > 0.5),
            ...cosines.top(CANDIDATES / 2),
          ],
          measure: (parent) => ({
            "defined-by-parent": definers.get(parent) ?? 0,
            "defined-like-parent": Math.sqrt(cosines.values[parent]),
            "parent-broad": Math.log(breadths[parent]) / 3,
            "child-basic": basic,
            "name-and-subject": Number(isName[child] !== isName[parent] && !ancestors.has(parent)),
          }),
        };
      },
    };
  }

  /** Lesk's method: a sense is likely if it is common, and if the tag's descriptions use the words that define it. */
  private disambiguate(concept: number): Map<string, number> {
    const { catalogue, wordNet } = this;
    const weightOf = catalogue.profileOf(concept);
    const own = catalogue.phrases[concept].flat();
    const keys = unique(catalogue.concepts[concept].labels.flatMap((label) => [termKey(label), label]));
    const scores = unique(keys.flatMap(wordNet.sensesOf))
      .slice(0, MOST_SENSES)
      .map((id, rank) => {
        const context = new Set([id, ...wordNet.sense(id).broader].flatMap((near) => wordNet.sense(near).definition));
        const fit = [...context].reduce((sum, stem) => sum + (own.includes(stem) ? 0 : weightOf(stem)), 0.1);
        return { id, score: fit / (1 + rank) };
      });
    const best = Math.max(...scores.map(({ score }) => score));
    const senses = new Map<string, number>();
    for (const { id, score } of scores.filter(({ score }) => score >= best * LEAST_LIKELY)) {
      // An adjective has no place in the hierarchy, but the noun that it comes from has.
      for (const sense of id.startsWith("a") ? [id, ...wordNet.sense(id).derived] : [id])
        keepStrongest(senses, sense, score / best);
    }
    return senses;
  }

  /** The stems that define the concept and, more weakly, what lies up to `steps` above it. */
  private definingStems(concept: number, steps: number): Map<string, number> {
    const stems = new Map<string, number>();
    for (const [start, likelihood] of this.senses[concept]) {
      for (const [id, distance] of this.above(start, steps)) {
        for (const stem of this.wordNet.sense(id).definition) keepStrongest(stems, stem, likelihood * 0.6 ** distance);
      }
    }
    return stems;
  }

  /** A unit vector of the concept's own stems and those that define it, rare ones counting more. */
  private definitionVector(concept: number): [string, number][] {
    const stems = this.definingStems(concept, 1);
    for (const [id, likelihood] of this.senses[concept]) {
      const derived = this.wordNet.sense(id).derived.flatMap((other) => this.wordNet.sense(other).definition);
      for (const stem of derived) keepStrongest(stems, stem, likelihood / 2);
    }
    for (const stem of this.catalogue.phrases[concept][0] ?? []) stems.set(stem, 1.5);
    const weights = [...stems].map(
      ([stem, weight]) => weight * Math.log(DEFINITIONS / (5 + this.wordNet.definitionsWith(stem))),
    );
    const length = Math.hypot(...weights);
    return [...stems.keys()].map((stem, at) => [stem, weights[at] / length]);
  }

  private above(sense: string, steps: number): Map<string, number> {
    return stepsAbove(sense, (id) => this.wordNet.sense(id).broader, steps);
  }
}
