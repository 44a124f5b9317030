import { obtain, remembering, unique } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import type { WordNet } from "../../taxonomy/references/wordnet.js";
import { contentStems } from "../../text/content-stems.js";
import { labelKey } from "../../text/label-key.js";
import { sparseProfiles, type WordVectors } from "../../text/word-profiles.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";
import { keepStrongest, STEP_DECAY, stepsAbove } from "./references.js";

const MOST_SENSES = 6;
const PROFILE_WORDS = 50;
/** Senses less likely than this, beside a concept's likeliest, are dropped. */
const LEAST_LIKELY = 0.15;
const MOST_STEPS = 8;
/** A sense shares the wholes and the fields of its nearest kinds only, and a field is a far parent. */
const [MOST_STEPS_BEFORE_LEAVING, STEPS_TO_FIELD] = [2, 3];
/** "Animal" and "plant" have this many senses above them. */
const CONCRETE_DEPTH = 5;
/** What a sense scores before any word of the descriptions speaks for it. */
const UNSUPPORTED = 0.1;
/** How far up the words of a sense, and those of its definition, still describe what lies below. */
const [NAMING_STEPS, DEFINING_STEPS, WORDING_DECAY] = [5, 3, 0.8];
/** Beyond this many kinds, a sense is no likelier to be a parent for having more. */
const MOST_BREADTH = 2000;
const OFFERED = 5;

/** What each concept means in WordNet. */
export class WordSenses {
  /** For each concept, how likely each sense is beside the likeliest, which comes first. */
  readonly of: Map<string, number>[];
  /** For each concept, those that WordNet puts above it, by how likely both senses are and how near. */
  readonly ancestors: Map<number, number>[];
  private readonly conceptsBySense = new Map<string, number[]>();
  private readonly paths = new Map<string, Map<string, number>>();
  private readonly profile: Accumulator;

  constructor(
    private readonly concepts: NumberedConcepts,
    readonly wordNet: WordNet,
    private readonly words: WordVectors,
  ) {
    this.profile = new Accumulator(words.stems.size + 1);
    const listed = concepts.all.map(({ labels }, concept) =>
      unique(unique([...concepts.keys[concept], labelKey(labels[0])]).flatMap(wordNet.sensesOf)).slice(0, MOST_SENSES),
    );
    const ambiguous = concepts.all.map(({ apis }, concept) => (listed[concept].length > 1 ? apis : []));
    const profiles = sparseProfiles(words.apis, words.stems.size, ambiguous, PROFILE_WORDS);
    this.of = listed.map((ids, concept) => {
      this.profile.clear();
      this.profile.addRow(profiles, concept, 1);
      return this.disambiguate(concept, ids);
    });
    this.of.forEach((senses, concept) => {
      for (const sense of senses.keys()) obtain(this.conceptsBySense, sense, () => []).push(concept);
    });
    this.ancestors = this.of.map((_, concept) => this.ancestorsOf(concept));
  }

  private ancestorsOf(child: number): Map<number, number> {
    const ancestors = new Map<number, number>();
    for (const [start, likelihood] of this.of[child]) {
      for (const [sense, steps] of this.above(start)) {
        for (const concept of (steps > 0 && this.conceptsBySense.get(sense)) || []) {
          const both = Math.sqrt(likelihood * (this.of[concept].get(sense) as number));
          keepStrongest(ancestors, concept, both * this.concreteness(sense) * STEP_DECAY ** (steps - 1));
        }
      }
    }
    return ancestors;
  }

  /**
   * The sense and those above it, each with the number of steps to it. A path that has left the kinds does not return
   * to them: a wheel is part of a vehicle, which is a conveyance, but a wheel is no conveyance.
   */
  above(sense: string): Map<string, number> {
    return obtain(this.paths, sense, () => {
      const read = this.wordNet.sense;
      const nearest = stepsAbove(sense, (id) => read(id).broader, MOST_STEPS);
      const reach = (id: string, steps: number) => nearest.set(id, Math.min(steps, nearest.get(id) ?? steps));
      for (const [kind, steps] of [...nearest]) {
        if (steps > MOST_STEPS_BEFORE_LEAVING) break;
        for (const [whole, more] of stepsAbove(kind, (id) => read(id).wholes, MOST_STEPS)) reach(whole, steps + more);
        for (const field of read(kind).fields) reach(field, steps + STEPS_TO_FIELD);
      }
      return nearest;
    });
  }

  /** Everything is an "event" or an "object" to WordNet, so a sense near its root counts for little. */
  concreteness(sense: string): number {
    return Math.min(1, this.wordNet.sense(sense).depth / CONCRETE_DEPTH) ** 2;
  }

  /** Lesk's method: a sense is likely if it is common, and if the tag's descriptions use the words around it. */
  private disambiguate(concept: number, ids: string[]): Map<string, number> {
    const { concepts, wordNet, profile, words } = this;
    const own = profile.touched.length > 0 ? concepts.words[concept].flatMap(contentStems) : [];
    const fit = (id: string): number => {
      const { broader, fields } = wordNet.sense(id);
      let sum = 0;
      for (const around of [id, ...broader, ...fields].map(wordNet.sense)) {
        for (const stems of [around.words, around.definition]) {
          for (const stem of stems) {
            const weight = profile.values[words.stems.get(stem) ?? words.stems.size];
            if (weight > 0 && !own.includes(stem)) sum += weight;
          }
        }
      }
      return sum;
    };
    const scores = ids
      .map((id, rank) => ({ id, score: (UNSUPPORTED + (profile.touched.length && fit(id))) / (1 + rank) ** 1.5 }))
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

/** What WordNet's definitions say, held against the labels of the other concepts. */
export function definitionSignals(concepts: NumberedConcepts, senses: WordSenses): SignalFamily {
  const { wordNet } = senses;
  const { stemNumbers, withStem } = concepts;
  const [naming, defining] = [new Accumulator(stemNumbers.size), new Accumulator(stemNumbers.size)];
  const worded = new Accumulator(concepts.count);
  const numbered = (stems: string[]): number[] =>
    stems.map((stem) => stemNumbers.get(stem)).filter((number) => number !== undefined);
  const wordingOf = remembering((id) => {
    const { words, definition } = wordNet.sense(id);
    return { words: numbered(words), definition: numbered(definition), concreteness: senses.concreteness(id) };
  });
  const note = (weights: Accumulator, stems: number[], weight: number): void => {
    for (let at = 0; at < stems.length; at++) weights.add(stems[at], Math.max(0, weight - weights.values[stems[at]]));
  };
  const isName = senses.of.map(([likeliest]) => likeliest !== undefined && wordNet.sense(likeliest[0]).isName);
  const breadths = senses.of.map(
    (own) =>
      Math.log(
        [...own].reduce(
          (sum, [id, likelihood]) => sum + likelihood * Math.min(MOST_BREADTH, wordNet.sense(id).breadth),
          1,
        ),
      ) / 3,
  );
  let child = 0;
  let ancestors = new Map<number, number>();
  return {
    signals: [
      signal(
        "named-above",
        "the parent's label is in the name of something that WordNet puts above the child",
        (parent) => concepts.labelWeight(parent, naming.values),
      ),
      signal("defined-by-parent", "WordNet defines the child, or what is above it, in the parent's words", (parent) =>
        concepts.labelWeight(parent, defining.values),
      ),
      signal("parent-broad", "WordNet has many kinds of the parent", (parent) => breadths[parent]),
      signal(
        "proper-name",
        "one is the name of a place or a people, and WordNet does not put it under the other",
        (parent) => Number(isName[child] !== isName[parent] && !ancestors.has(parent)),
      ),
      signal(
        "name-within-name",
        "both are names of places or peoples, and WordNet puts the child within the parent",
        (parent) =>
          isName[child] && isName[parent]
            ? Math.max(ancestors.get(parent) ?? 0, concepts.labelWeight(parent, naming.values))
            : 0,
      ),
    ],
    focus(concept, offer) {
      child = concept;
      ancestors = senses.ancestors[child];
      for (const weights of [naming, defining, worded]) weights.clear();
      if (senses.of[child].size === 0) return;
      senses.of[child].forEach((likelihood, start) => {
        senses.above(start).forEach((steps, id) => {
          if (steps > NAMING_STEPS) return;
          const { words, definition, concreteness } = wordingOf(id);
          const weight = steps === 0 ? likelihood : likelihood * WORDING_DECAY ** steps * concreteness;
          note(naming, words, weight);
          if (steps <= DEFINING_STEPS) note(defining, definition, weight);
        });
      });
      for (const weights of [naming, defining]) {
        for (const stem of weights.touched) {
          if (concepts.stems[child].includes(stem)) weights.values[stem] = 0;
          else if (weights.values[stem] > 0.3) worded.addRow(withStem, stem, weights.values[stem]);
        }
      }
      worded.top(OFFERED, (parent) => concepts.stems[parent].length === 1).forEach(offer);
    },
  };
}
