import { evenSample, obtain } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import type { SparseRows } from "../../maths/sparse.js";
import { contentStems } from "../../text/content-stems.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { singular } from "../../text/singular.js";
import { tokenize } from "../../text/tokens.js";
import { apisWith, type WordedApi, type WordVectors } from "../../text/word-profiles.js";

/** The spellings of a tag that differ only in case and punctuation. */
export interface FoldedTag {
  index: number;
  key: string;
  words: string[];
  spellings: string[];
  uses: number;
}

interface WrittenText {
  text: string;
  words: string[];
}

/** Some APIs' vectors, added up. */
interface Sample {
  size: number;
  sum: Accumulator;
  /** Their mean cosine to any API. */
  chance: number;
  /** By how much the cosines among them exceed that, in all. */
  excess: number;
}

const APIS_COMPARED = 100;
const APIS_READ = 30;
const LONGEST_TEXT = 1000;
const LONGEST_INITIALISM = 5;
/** How much more alike two APIs of one tag are than any two, where the tag is too rare to tell. */
const USUAL_COHESION = 0.05;
const LEAST_COHESION = 0.002;

/** Compares what tags are put on. It reads only samples, so its cost does not grow with the catalogue. */
export class TagUse {
  private readonly apisByTag: number[][];
  private readonly texts = new Map<number, WrittenText>();
  private readonly tagsShout: boolean;
  private readonly total: Accumulator;
  private readonly sums: Accumulator[];

  constructor(
    private readonly apis: readonly WordedApi[],
    tags: readonly FoldedTag[],
    private readonly vectors: WordVectors,
  ) {
    const tagOf = new Map(tags.flatMap((tag) => tag.spellings.map((spelling) => [spelling, tag] as const)));
    this.apisByTag = apisWith(
      tags,
      apis.map((api) => api.tags.map((spelling) => tagOf.get(spelling) as FoldedTag)),
    );
    this.tagsShout = tags.filter(({ spellings }) => /\p{Ll}/u.test(spellings[0])).length < tags.length / 4;
    [this.total, ...this.sums] = [0, 1, 2].map(() => new Accumulator(vectors.rarity.length));
    for (let api = 0; api < apis.length; api++) this.total.addRow(vectors.apis, api, 1);
  }

  /** The share of the tag's APIs whose descriptions have the word, in either number. A slip is seldom made twice. */
  mentions(tag: FoldedTag, word: string): number {
    const wanted = singular(word);
    const texts = this.textsOf(tag);
    const matches = (written: string): boolean => written[0] === word[0] && singular(written) === wanted;
    return texts.filter(({ words }) => words.some(matches)).length / Math.max(1, texts.length);
  }

  /** Whether a description of one of the tag's APIs has the word just so. */
  writes(tag: FoldedTag, word: string): boolean {
    return this.textsOf(tag).some(({ words }) => words.includes(word));
  }

  /** Whether one has the other tag's label. */
  names(tag: FoldedTag, other: FoldedTag): boolean {
    const matcher = new LabelMatcher([other.spellings]);
    return this.textsOf(tag).some(({ words }) => matcher.conceptsIn(words).length > 0);
  }

  /** Whether a word of the tag is short and written in capitals. Where tags are all in one case, only descriptions show that. */
  isInitialism(tag: FoldedTag, word: string): boolean {
    if (word.length > LONGEST_INITIALISM) return false;
    const capitals = word.toUpperCase();
    const isShownBy = (text: string): boolean =>
      text.includes(capitals) && text.split(/s?(?:[^\p{L}\p{N}]+|$)/u).includes(capitals);
    const cased = !this.tagsShout && tag.spellings.find((spelling) => /\p{Lu}/u.test(spelling));
    return cased ? isShownBy(cased) : this.textsOf(tag).some(({ text }) => isShownBy(text));
  }

  sharedApis(first: FoldedTag, second: FoldedTag): number {
    const others = new Set(this.apisByTag[second.index]);
    return this.apisByTag[first.index].filter((api) => others.has(api)).length;
  }

  /**
   * The log likelihood ratio that two tags are put on the same sort of API. Their agreement is the likeness of APIs
   * across the tags over the likeness within each: about 1 for one meaning, and near 0 for two. Few APIs say little.
   */
  sameUseEvidence(first: FoldedTag, second: FoldedTag): number {
    const [fewer, more] = [first, second].map(({ index }) => this.apisByTag[index]).sort((a, b) => a.length - b.length);
    // An API with both tags is no sign that they are one: it belongs to the commoner whatever the rarer means.
    const [inFewer, inMore] = [new Set(fewer), new Set(more)];
    const apart = [fewer.filter((api) => !inMore.has(api)), more.filter((api) => !inFewer.has(api))];
    if (apart.some((apis) => apis.length === 0)) return 0;
    // "Customs" and "Customers" must not look alike for their own names.
    const stems = contentStems([...first.words, ...second.words].join(" "));
    const without = stems.flatMap((stem) => this.vectors.stems.get(stem) ?? []);
    const [rare, common] = apart.map((apis, side) =>
      this.sample(evenSample(apis, APIS_COMPARED), without, this.sums[side]),
    );
    const commonCohesion = cohesionOf(common, USUAL_COHESION);
    const cohesion = Math.sqrt(commonCohesion * cohesionOf(rare, commonCohesion));
    const pairs = rare.size * common.size;
    const likeness = dot(rare.sum, common.sum) / pairs - Math.sqrt(rare.chance * common.chance);
    const agreement = Math.min(1.2, likeness / cohesion);
    // How far agreement strays: by itself, by the luck of each sample, and by that of single cosines.
    const luck = (0.3 + (0.006 / cohesion) ** 2) * (1 / rare.size + 1 / common.size);
    const variance = 0.05 + luck + (0.03 / cohesion) ** 2 / pairs;
    return (agreement - 0.5) / variance;
  }

  private sample(apis: readonly number[], without: number[], sum: Accumulator): Sample {
    const size = apis.length;
    sum.clear();
    for (const api of apis) sum.addRow(this.vectors.apis, api, 1);
    for (const stem of without) sum.values[stem] = 0;
    const own = apis.reduce((total, api) => total + squaredLength(this.vectors.apis, api, without), 0);
    const chance = Math.max(0, dot(sum, this.total) - own) / (size * this.apis.length);
    return { size, sum, chance, excess: dot(sum, sum) - own - size * (size - 1) * chance };
  }

  private textsOf({ index }: FoldedTag): WrittenText[] {
    return evenSample(this.apisByTag[index], APIS_READ).map((api) =>
      obtain(this.texts, api, () => {
        const { name = "", description } = this.apis[api];
        const text = `${name} ${description}`.slice(0, LONGEST_TEXT);
        return { text, words: tokenize(text) };
      }),
    );
  }
}

/** How far the mean cosine among the APIs exceeds chance, drawn towards what is expected when they are few. */
function cohesionOf({ size, excess }: Sample, expected: number): number {
  const priorPairs = 10;
  return Math.max(LEAST_COHESION, (excess + priorPairs * expected) / (size * (size - 1) + priorPairs));
}

function squaredLength({ starts, columns, values }: SparseRows, row: number, without: number[]): number {
  let total = 0;
  for (let at = starts[row]; at < starts[row + 1]; at++) if (!without.includes(columns[at])) total += values[at] ** 2;
  return total;
}

function dot({ touched, values }: Accumulator, other: Accumulator): number {
  let total = 0;
  for (let at = 0; at < touched.length; at++) total += values[touched[at]] * other.values[touched[at]];
  return total;
}
