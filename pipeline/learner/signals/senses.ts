import { obtain, unique } from "../../collections.js";
import type { WordNet } from "../../taxonomy/references/wordnet.js";
import { termKey } from "../../text/term-key.js";
import { keepStrongest, stepsAbove } from "./family.js";
import type { Glosses } from "./glosses.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

const MOST_SENSES = 8;
/** Senses less likely than this, beside a concept's likeliest, are dropped. */
const LEAST_LIKELY = 0.15;
const MOST_STEPS = 8;
/** A sense shares the wholes and the fields of its nearest kinds only, and a field is a far parent. */
const [MOST_STEPS_BEFORE_LEAVING, STEPS_TO_FIELD] = [2, 3];
/** "Animal" and "plant" have this many senses above them. */
const CONCRETE_DEPTH = 5;
/** About how many senses WordNet has. */
const SENSES = 100_000;
/** Beside the words of a sense: those of the senses just above it, and those of the concept's label. */
const [ABOVE_WEIGHT, LABEL_WEIGHT] = [0.6, 1.5];
/** What a sense scores before any word of the descriptions speaks for it. */
const UNSUPPORTED = 0.1;

/** What each concept means in WordNet. */
export class Senses {
  /** For each concept, how likely each sense is beside the likeliest, which comes first. */
  readonly of: Map<string, number>[];
  private readonly conceptsBySense = new Map<string, number[]>();
  private readonly paths = new Map<string, Map<string, number>>();

  constructor(
    private readonly catalogue: TaggedCatalogue,
    readonly wordNet: WordNet,
    private readonly glosses: Glosses,
  ) {
    this.of = catalogue.concepts.map((_, concept) => this.disambiguate(concept));
    this.of.forEach((senses, concept) => {
      for (const sense of senses.keys()) obtain(this.conceptsBySense, sense, () => []).push(concept);
    });
  }

  /** The concepts that WordNet puts above the child, by how likely both senses are and how near. */
  ancestors(child: number): Map<number, number> {
    const ancestors = new Map<number, number>();
    for (const [start, likelihood] of this.of[child]) {
      const above = [...this.above(start)];
      const fields = above
        .filter(([, steps]) => steps <= MOST_STEPS_BEFORE_LEAVING)
        .flatMap(([id, steps]) =>
          this.wordNet.sense(id).fields.map((field) => [field, steps + STEPS_TO_FIELD] as const),
        );
      for (const [sense, steps] of [...above, ...fields]) {
        for (const concept of steps > 0 ? (this.conceptsBySense.get(sense) ?? []) : []) {
          const both = Math.sqrt(likelihood * (this.of[concept].get(sense) as number));
          keepStrongest(ancestors, concept, both * this.concreteness(sense) * 0.95 ** (steps - 1));
        }
      }
    }
    return ancestors;
  }

  /**
   * The sense and those above it, each with the number of steps to it, nearest first. A path that has left the kinds
   * does not return to them: a wheel is part of a vehicle, which is a conveyance, but a wheel is no conveyance.
   */
  above(sense: string): Map<string, number> {
    return obtain(this.paths, sense, () => {
      const read = this.wordNet.sense;
      const kinds = stepsAbove(sense, (id) => read(id).broader, MOST_STEPS);
      const paths = [...kinds];
      for (const [kind, steps] of kinds) {
        if (steps > MOST_STEPS_BEFORE_LEAVING) break;
        for (const [whole, more] of stepsAbove(kind, (id) => read(id).wholes, MOST_STEPS))
          paths.push([whole, steps + more]);
      }
      const nearest = new Map<string, number>();
      for (const [id, steps] of paths.sort((a, b) => a[1] - b[1])) if (!nearest.has(id)) nearest.set(id, steps);
      return nearest;
    });
  }

  /** The stems that name and define the concept and what lies just above it. Rare ones weigh more. */
  wordsAround(concept: number): Map<string, number> {
    const stems = new Map(this.catalogue.labelStems[concept].map((stem) => [stem, LABEL_WEIGHT]));
    for (const [start, likelihood] of this.of[concept]) {
      for (const [id, steps] of this.above(start)) {
        if (steps > 1) break;
        const { words, definition } = this.wordNet.sense(id);
        for (const stem of [...words, ...definition]) keepStrongest(stems, stem, likelihood * ABOVE_WEIGHT ** steps);
      }
    }
    for (const [stem, weight] of stems) stems.set(stem, weight * this.rarity(stem));
    return stems;
  }

  /** The inverse document frequency of a stem among WordNet's definitions. */
  rarity(stem: string): number {
    return Math.log(SENSES / (5 + this.wordNet.definitionsWith(stem)));
  }

  /** Everything is an "event" or an "object" to WordNet, so a sense near its root counts for little. */
  concreteness(sense: string): number {
    return Math.min(1, this.wordNet.sense(sense).depth / CONCRETE_DEPTH) ** 2;
  }

  /** Lesk's method: a sense is likely if it is common, and if the tag's descriptions and gloss use the words around it. */
  private disambiguate(concept: number): Map<string, number> {
    const { catalogue, wordNet } = this;
    const keys = unique(catalogue.concepts[concept].labels.flatMap((label) => [termKey(label), label]));
    const ids = unique(keys.flatMap(wordNet.sensesOf)).slice(0, MOST_SENSES);
    const profile = ids.length > 1 ? catalogue.profileOf(concept) : new Map<string, number>();
    for (const [stem, weight] of this.glosses.vectors[concept]) profile.set(stem, weight + (profile.get(stem) ?? 0));
    for (const stem of catalogue.phrases[concept].flat()) profile.delete(stem);
    const scores = ids
      .map((id, rank) => {
        const { broader, wholes, fields, derived } = wordNet.sense(id);
        const around = [id, ...broader, ...wholes, ...fields, ...derived].map(wordNet.sense);
        const context = unique(around.flatMap(({ words, definition }) => [...words, ...definition]));
        const fit = context.reduce((sum, stem) => sum + (profile.get(stem) ?? 0), UNSUPPORTED);
        return { id, score: fit / (1 + rank) ** 1.5 };
      })
      .sort((a, b) => b.score - a.score);
    const senses = new Map<string, number>();
    for (const { id, score } of scores.filter(({ score }) => score >= scores[0].score * LEAST_LIKELY)) {
      // An adjective has no place in the hierarchy, but the noun that it comes from has.
      for (const sense of id.startsWith("a") ? [id, ...wordNet.sense(id).derived] : [id])
        keepStrongest(senses, sense, score / scores[0].score);
    }
    return senses;
  }
}
