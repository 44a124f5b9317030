import { obtain, unique } from "../../collections.js";
import { Accumulator } from "../../maths/sparse.js";
import { singular } from "../../text/singular.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";

/** An API's text, and the numbers of its tags. */
export interface TaggedText {
  text: string;
  tags: number[];
}

/** An API as a unit vector. Its features are its tags and then, numbered after the tags, its words' stems. */
interface Vector {
  features: number[];
  weights: number[];
}

const APIS_PER_TAG = 30;
const BACKGROUND_APIS = 300;
const LONGEST_TEXT = 1000;
/** Stems beyond this many share numbers, which blurs little. */
const STEM_NUMBERS = 2 ** 17;
/** How much more alike two APIs of one tag are than any two, where the tag is too rare to tell. */
const USUAL_COHESION = 0.05;

/** At most `count` items, evenly spaced. */
function evenSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** Compares what tags are put on. It reads only samples, on demand, so its cost does not grow with the catalogue. */
export class TagUse {
  private readonly apisByTag: TaggedText[][];
  private readonly words = new Map<TaggedText, string[]>();
  private readonly stemNumbers = new Map<string, number>();
  private readonly vectors = new Map<TaggedText, Vector>();
  private readonly background: Set<TaggedText>;
  private readonly backgroundCounts: Int32Array;
  private readonly backgroundSum: Accumulator;
  private readonly sums: Accumulator[];

  constructor(apis: TaggedText[], tagCount: number) {
    this.apisByTag = Array.from({ length: tagCount }, () => []);
    for (const api of apis) for (const tag of api.tags) this.apisByTag[tag].push(api);
    const size = tagCount + STEM_NUMBERS;
    this.sums = [new Accumulator(size), new Accumulator(size)];
    this.background = new Set(evenSample(apis, BACKGROUND_APIS));
    this.backgroundCounts = new Int32Array(size);
    for (const api of this.background) for (const feature of this.features(api)) this.backgroundCounts[feature]++;
    this.backgroundSum = this.sum([...this.background], [], new Accumulator(size));
  }

  /** Whether a description of one of the tag's APIs has the word, in either number. A slip is seldom made twice. */
  mentions(tag: number, word: string): boolean {
    return this.mentionShare(tag, word) > 0;
  }

  /** The share of the tag's APIs whose descriptions have the word. */
  mentionShare(tag: number, word: string): number {
    const wanted = singular(word);
    const matches = (written: string): boolean => written[0] === word[0] && singular(written) === wanted;
    const sample = this.sample(tag);
    return sample.filter((api) => this.wordsOf(api).some(matches)).length / Math.max(1, sample.length);
  }

  sharedApis(first: number, second: number): number {
    return this.apisByTag[first].filter(({ tags }) => tags.includes(second)).length;
  }

  /**
   * The log likelihood ratio that two tags are put on the same sort of API. Their agreement is the likeness of APIs
   * across the tags over the likeness within each: about 1 for one meaning, and near 0 for two. Few APIs say little.
   */
  sameUseEvidence(first: number, second: number): number {
    const pair = [first, second].sort((a, b) => this.apisByTag[a].length - this.apisByTag[b].length);
    const rareApis = this.sample(pair[0]);
    const commonApis = this.sample(pair[1]).filter((api) => !api.tags.includes(pair[0]));
    if (rareApis.length === 0 || commonApis.length === 0) return 0;
    const [rare, common] = [rareApis, commonApis].map((apis, side) => this.describe(apis, pair, this.sums[side]));
    const commonCohesion = common.cohesion(USUAL_COHESION);
    const cohesion = Math.sqrt(commonCohesion * rare.cohesion(commonCohesion));
    const pairs = rareApis.length * commonApis.length;
    const likeness = dot(rare.sum, common.sum) / pairs - Math.sqrt(rare.chance * common.chance);
    const agreement = Math.min(1.2, likeness / cohesion);
    // How far agreement strays: by itself, by the luck of each sample, and by that of single cosines.
    const variance = 0.05 + 0.3 / rareApis.length + 0.3 / commonApis.length + (0.03 / cohesion) ** 2 / pairs;
    return (agreement - 0.5) / variance;
  }

  /**
   * A tag's APIs, without the tags being compared. `chance` is their mean cosine to any API, and `cohesion` how far the
   * mean cosine among them exceeds that, drawn towards what is expected when they are few.
   */
  private describe(
    apis: TaggedText[],
    without: number[],
    into: Accumulator,
  ): { sum: Accumulator; chance: number; cohesion(expected: number): number } {
    const sum = this.sum(apis, without, into);
    const inBackground = apis.filter((api) => this.background.has(api)).length;
    const chance = Math.max(0, dot(sum, this.backgroundSum) - inBackground) / (apis.length * this.background.size);
    const pairs = apis.length * (apis.length - 1);
    let excess = dot(sum, sum) - pairs * chance;
    for (const api of apis) {
      const { features, weights } = this.vector(api);
      excess -= without.reduce((square, tag) => square - (weights[features.indexOf(tag)] ?? 0) ** 2, 1);
    }
    const priorPairs = 10;
    const cohesion = (expected: number): number =>
      Math.max(USUAL_COHESION / 10, (excess + priorPairs * expected) / (pairs + priorPairs));
    return { sum, chance, cohesion };
  }

  private sample(tag: number): TaggedText[] {
    return evenSample(this.apisByTag[tag], APIS_PER_TAG);
  }

  private wordsOf(api: TaggedText): string[] {
    return obtain(this.words, api, () => tokenize(api.text.slice(0, LONGEST_TEXT)).filter((word) => !isStopWord(word)));
  }

  private features(api: TaggedText): number[] {
    const nextNumber = (): number => this.apisByTag.length + (this.stemNumbers.size % STEM_NUMBERS);
    return unique([...api.tags, ...this.wordsOf(api).map((word) => obtain(this.stemNumbers, stem(word), nextNumber))]);
  }

  private vector(api: TaggedText): Vector {
    return obtain(this.vectors, api, () => {
      const features = this.features(api);
      const rarities = features.map((feature) =>
        Math.log((this.background.size + 2) / (this.backgroundCounts[feature] + 1)),
      );
      const length = Math.sqrt(rarities.reduce((sum, rarity) => sum + rarity ** 2, 0));
      return { features, weights: rarities.map((rarity) => rarity / length) };
    });
  }

  private sum(apis: TaggedText[], without: number[], sum: Accumulator): Accumulator {
    sum.clear();
    for (const api of apis) {
      const { features, weights } = this.vector(api);
      for (let at = 0; at < features.length; at++) sum.add(features[at], weights[at]);
    }
    for (const tag of without) sum.values[tag] = 0;
    return sum;
  }
}

function dot({ touched, values }: Accumulator, other: Accumulator): number {
  let total = 0;
  for (let at = 0; at < touched.length; at++) total += values[touched[at]] * other.values[touched[at]];
  return total;
}
