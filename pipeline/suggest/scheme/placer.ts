import { evenSample, obtain, unique } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { addDenseRow, type DenseRows, denseRows, normaliseRows, rowProduct } from "../../maths/dense.js";
import { rowOf, type SparseRows, transpose, valueAt } from "../../maths/sparse.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import {
  placeInSpace,
  sparseProfiles,
  textVectors,
  type WordSpace,
  type WordVectors,
} from "../../text/word-profiles.js";
import { apisByTag, type Tagging } from "../model/tagging.js";
import { reasonWords } from "../reasons.js";
import { closestInSense, type Senses } from "../senses.js";
import { mentionsIn } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import { type ApiText, type ApiWords, typedForm } from "../text/words.js";
import { addMatches, type Scheme } from "./scheme.js";

export interface PlacerInput {
  scheme: Scheme;
  index: TextIndex;
  wordVectors: WordVectors;
  space: WordSpace;
  senses?: Senses;
}

export interface Placement {
  /** By concept, the chance that it is the text's subject. What they leave of 1 is the chance that none is. */
  chances: Map<number, number>;
  wordsFor(concept: number): string[];
}

/** The weights of a softmax over the concepts, where `none` is the log-odds of one more that stands for no concept. */
const BY_WORDS = { match: 3.1, centre: 6.8, share: 0.25, sense: 0, senseCentre: 0, none: 3 };
const WITH_SENSES = { match: 0.8, centre: 4, share: 0.25, sense: 4.2, senseCentre: 4.2, none: 3.5 };

const NEIGHBOURS = 15;
const POSTINGS_READ = 3000;
/** Besides the concepts that its words and neighbours point to, a text is compared with so many of the commonest. */
const COMMONEST = 200;
const MOST_MATCHES = 50;
/** Beside a seed, which counts by its match: about 0.4 when plain. */
const EXAMPLE_WEIGHT = 0.6;
/** What is left of a seed that has been given other tags. */
const PASSED_OVER = 0.5;
const MOST_EXAMPLES = 300;
/** A centre of little weight is shortened by this, or a lone seed would be sure of itself. */
const DOUBT = 0.3;
const LEFT_TO_PARENT = 0.1;
const PROFILE_WORDS = 40;

/**
 * Places a text in a scheme that needs no examples. A concept's centre is the mean of the APIs that plainly match it,
 * so their words find the rest. Tags that are given join the centre, and refusals leave it.
 */
export class Placer {
  private readonly matcher: LabelMatcher;
  private readonly examples: number[][];
  private readonly seeded: SparseRows;
  private readonly commonest: number[];
  private readonly matches: Accumulator;
  private readonly centres = new Map<number, { words: DenseRows; sense?: DenseRows }>();
  private readonly profiles = new Map<number, Map<number, number>>();

  constructor(
    private readonly input: PlacerInput,
    private readonly tagging: Tagging,
  ) {
    const { seeds, shares } = input.scheme;
    this.matcher = new LabelMatcher(tagging.labels);
    this.examples = apisByTag(tagging.tags, shares.length);
    this.seeded = transpose(seeds, tagging.tags.length);
    this.commonest = [...shares.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, COMMONEST);
    this.matches = new Accumulator(shares.length);
  }

  /** `sense` is the text's sentence vector, as a matrix of one row. */
  place(text: ApiText, words: ApiWords, sense?: DenseRows): Placement {
    const { scheme, index, wordVectors, space, senses } = this.input;
    const { matches } = this;
    const vector = index.vectorOf(words);
    const mentions = mentionsIn(this.matcher, words);
    addMatches(matches, scheme.words, vector, mentions);
    const stems = unique([...words.name.content, ...words.description.content].map(({ stem }) => stem));
    for (const stem of stems) {
      for (const [concept, weight] of scheme.unseen.get(stem) ?? [])
        matches.add(concept, weight / Math.sqrt(stems.length));
    }
    const candidates = new Set(matches.top(MOST_MATCHES));

    // A short text says more together with its neighbours.
    const position = placeInSpace(textVectors([`${text.name ?? ""}\n${text.description}`], wordVectors), space);
    for (const { api, similarity } of index.neighbours(vector, NEIGHBOURS, () => true, POSTINGS_READ)) {
      addDenseRow(position, 0, space.apis, api, similarity);
      for (const concept of rowOf(this.seeded, api).columns) candidates.add(concept);
      for (const concept of this.tagging.tags[api]) candidates.add(concept);
    }
    normaliseRows(position);
    if (sense || vector.columns.length) for (const concept of this.commonest) candidates.add(concept);
    const closeness = senses && sense && closestInSense(sense, senses.concepts, MOST_MATCHES, 0);
    for (const concept of closeness?.closest ?? []) candidates.add(concept);

    const weights = closeness ? WITH_SENSES : BY_WORDS;
    const odds = new Map<number, number>();
    for (const concept of candidates) {
      const centre = this.centreOf(concept);
      let logOdds =
        weights.match * Math.sqrt(matches.values[concept]) +
        weights.centre * rowProduct(position, 0, centre.words, 0) +
        weights.share * Math.log(scheme.shares[concept]);
      if (closeness && centre.sense) {
        logOdds +=
          weights.sense * closeness.cosines[concept] + weights.senseCentre * rowProduct(sense, 0, centre.sense, 0);
      }
      odds.set(concept, Math.exp(logOdds - weights.none));
    }
    const chances = chancesOf(odds, scheme.broader);
    matches.clear();
    const wordsFor = (concept: number) => {
      const profile = this.profileOf(concept);
      const weightOf = (word: number) =>
        index.isCommon(word) ? 0 : valueAt(scheme.words, word, concept) + (profile.get(word) ?? 0);
      const unseen = stems
        .filter((stem) => scheme.unseen.get(stem)?.has(concept))
        .map((stem) => typedForm(words, stem));
      return unique([
        ...unseen,
        ...reasonWords({ words, vector }, mentions.get(concept), Float32Array.from(vector.columns, weightOf), index),
      ]);
    };
    return { chances, wordsFor };
  }

  private centreOf(concept: number): { words: DenseRows; sense?: DenseRows } {
    const { scheme, space, senses } = this.input;
    return obtain(this.centres, concept, () => ({
      words: centreOf(this.membersOf(concept, scheme.seeds), space.apis),
      sense: senses && scheme.senseSeeds && centreOf(this.membersOf(concept, scheme.senseSeeds), senses.apis),
    }));
  }

  /** By API, its weight. */
  private membersOf(concept: number, seeds: SparseRows): Map<number, number> {
    const { tags, rejected } = this.tagging;
    const { columns, values } = rowOf(seeds, concept);
    const members = new Map<number, number>();
    columns.forEach((api, entry) => {
      if (!rejected[api].includes(concept)) members.set(api, values[entry] * (tags[api].length ? PASSED_OVER : 1));
    });
    for (const api of evenSample(this.examples[concept], MOST_EXAMPLES)) members.set(api, EXAMPLE_WEIGHT);
    return members;
  }

  private profileOf(concept: number): Map<number, number> {
    return obtain(this.profiles, concept, () => {
      const { index, scheme } = this.input;
      const apis = [...this.membersOf(concept, scheme.seeds).keys()];
      const { columns, values } = sparseProfiles(index.data.vectors, index.stems.length, [apis], PROFILE_WORDS);
      return new Map(Array.from(columns, (word, entry) => [word, values[entry]]));
    });
  }
}

/** A concept is no rival of those below it: it keeps only what the best of them does not explain. */
function chancesOf(odds: Map<number, number>, broader: number[][]): Map<number, number> {
  const kept = new Map(odds);
  for (const [concept, own] of odds) {
    for (const parent of broader[concept]) {
      const whole = odds.get(parent);
      if (whole) kept.set(parent, Math.min(kept.get(parent) as number, Math.max(LEFT_TO_PARENT * whole, whole - own)));
    }
  }
  let total = 1;
  for (const own of kept.values()) total += own;
  for (const [concept, own] of kept) kept.set(concept, own / total);
  return kept;
}

function centreOf(members: Map<number, number>, apis: DenseRows): DenseRows {
  const centre = denseRows(1, apis.width);
  for (const [api, weight] of members) addDenseRow(centre, 0, apis, api, weight);
  const length = Math.sqrt(rowProduct(centre, 0, centre, 0)) + DOUBT;
  return { ...centre, values: centre.values.map((value) => value / length) };
}
