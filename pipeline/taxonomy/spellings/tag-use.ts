import { obtain, tally } from "../../collections.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";

/** An API's text, and the numbers of its tags. */
export interface TaggedText {
  text: string;
  tags: number[];
}

/** Weights by word stem or by tag number. */
type Vector = Map<string | number, number>;

const APIS_PER_TAG = 30;
const BACKGROUND_APIS = 300;
const LONGEST_TEXT = 1000;
/** How much more alike two APIs of one tag are than any two, where the tag is too rare to tell. */
const USUAL_COHESION = 0.05;

/** At most `count` items, evenly spaced. */
export function evenSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** Compares what tags are put on. It reads only samples, on demand, so its cost does not grow with the catalogue. */
export class TagUse {
  private readonly apisByTag = new Map<number, TaggedText[]>();
  private readonly words = new Map<TaggedText, string[]>();
  private readonly vectors = new Map<TaggedText, Vector>();
  private readonly background: TaggedText[];
  private readonly backgroundCounts: Vector;
  private readonly backgroundSum: Vector;

  constructor(apis: TaggedText[]) {
    for (const api of apis) for (const tag of api.tags) obtain(this.apisByTag, tag, () => []).push(api);
    this.background = evenSample(apis, BACKGROUND_APIS);
    this.backgroundCounts = tally(this.background.flatMap((api) => this.features(api)));
    this.backgroundSum = this.sum(this.background);
  }

  /** Whether a description of one of the tag's APIs has the word. A slip of the keyboard is seldom made twice. */
  mentions(tag: number, word: string): boolean {
    return this.sample(tag).some((api) => this.wordsOf(api).includes(word));
  }

  /**
   * The log likelihood ratio that two tags are put on the same sort of API. Their agreement is the likeness of APIs
   * across the tags over the likeness within each: about 1 for one meaning, and near 0 for two. Few APIs say little.
   */
  sameUseEvidence(first: number, second: number): number {
    const [rare, common] = [first, second].sort((a, b) => this.sample(a).length - this.sample(b).length);
    const rareApis = this.sample(rare);
    const commonApis = this.sample(common).filter((api) => !api.tags.includes(rare));
    if (rareApis.length === 0 || commonApis.length === 0) return 0;
    const [rareSum, commonSum] = [rareApis, commonApis].map((apis) => this.sum(apis, [first, second]));
    const pairs = rareApis.length * commonApis.length;
    const chance = Math.sqrt(this.chanceLikeness(rareApis, rareSum) * this.chanceLikeness(commonApis, commonSum));
    const commonCohesion = this.cohesion(commonApis, commonSum, [first, second], USUAL_COHESION);
    const cohesion = Math.sqrt(commonCohesion * this.cohesion(rareApis, rareSum, [first, second], commonCohesion));
    const agreement = Math.min(1.2, (dot(rareSum, commonSum) / pairs - chance) / cohesion);
    const variance = 0.05 + 0.3 / rareApis.length + 0.3 / commonApis.length + (0.03 / cohesion) ** 2 / pairs;
    return (agreement - 0.5) / variance;
  }

  /** The mean cosine between distinct APIs of a tag, beyond chance, drawn towards `expected` when they are few. */
  private cohesion(apis: TaggedText[], sum: Vector, without: number[], expected: number): number {
    const pairs = apis.length * (apis.length - 1);
    let excess = dot(sum, sum) - pairs * this.chanceLikeness(apis, sum);
    for (const api of apis) {
      const vector = this.vector(api);
      if (vector.size > 0) excess -= without.reduce((square, tag) => square - (vector.get(tag) ?? 0) ** 2, 1);
    }
    const priorPairs = 10;
    return Math.max(USUAL_COHESION / 10, (excess + priorPairs * expected) / (pairs + priorPairs));
  }

  private chanceLikeness(apis: TaggedText[], sum: Vector): number {
    const withThemselves = apis.filter((api) => this.background.includes(api)).length;
    return Math.max(0, dot(sum, this.backgroundSum) - withThemselves) / (apis.length * this.background.length);
  }

  private sample(tag: number): TaggedText[] {
    return evenSample(this.apisByTag.get(tag) ?? [], APIS_PER_TAG);
  }

  private wordsOf(api: TaggedText): string[] {
    return obtain(this.words, api, () => tokenize(api.text.slice(0, LONGEST_TEXT)).filter((word) => !isStopWord(word)));
  }

  private features(api: TaggedText): (string | number)[] {
    return [...new Set(this.wordsOf(api).map(stem)), ...api.tags];
  }

  private vector(api: TaggedText): Vector {
    return obtain(this.vectors, api, () => {
      const features = this.features(api);
      const weights = features.map((feature) =>
        Math.log((this.background.length + 2) / ((this.backgroundCounts.get(feature) ?? 0) + 1)),
      );
      const length = Math.hypot(...weights);
      return new Map(features.map((feature, index) => [feature, weights[index] / length]));
    });
  }

  private sum(apis: TaggedText[], without: number[] = []): Vector {
    const sum: Vector = new Map();
    for (const api of apis) {
      for (const [feature, weight] of this.vector(api)) sum.set(feature, (sum.get(feature) ?? 0) + weight);
    }
    for (const tag of without) sum.delete(tag);
    return sum;
  }
}

function dot(shorter: Vector, longer: Vector): number {
  let total = 0;
  for (const [feature, weight] of shorter) total += weight * (longer.get(feature) ?? 0);
  return total;
}
