import { unique } from "../../collections.js";
import type { DenseRows } from "../../maths/dense.js";
import type { SparseRows, SparseVector } from "../../maths/sparse.js";
import type { LabelMatcher } from "../../text/label-matcher.js";
import { type FeatureSpace, featureReader } from "../text/features.js";
import { labelStems, matcherOf, mentionsIn, type TagMention } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import type { ApiWords } from "../text/words.js";
import { readSense } from "./sense-model.js";
import { signalsOf, type TagFindings } from "./signal-list.js";
import type { TagModels } from "./tag-models.js";
import { TagSums, type TrainedApi } from "./tag-sums.js";
import type { Tagging } from "./tagging.js";

/** A text as the models take it. */
export interface ReadText {
  words: ApiWords;
  vector: SparseVector;
  features: SparseVector;
  mentions: Map<number, TagMention>;
}

/** What speaks for each tag that a text could have. */
export interface TagReading {
  candidates: number[];
  /** How many of them, from the first, were found without `also`. */
  foundCount: number;
  /** A row for each candidate, in the order of `signalsOf`. */
  signals: Float32Array;
}

export interface TagQuestion {
  text: ReadText;
  /** Its sentence vector, as one row. */
  sense?: DenseRows;
  models: TagModels;
  /** How many candidates to find. */
  count: number;
  self?: TrainedApi;
  /** Tags to weigh even when nothing speaks for them. */
  also?: readonly number[];
  /** Feature by tag: what was learnt since the models were fitted. */
  corrections?: SparseRows;
}

export class SignalReader {
  private readonly labels: LabelMatcher;
  private readonly labelStems: string[][][] = [];
  private readonly featuresOf: (words: ApiWords) => SparseVector;
  private readonly sums: TagSums;

  constructor(
    private readonly index: TextIndex,
    space: FeatureSpace,
    private readonly tagging: Tagging,
  ) {
    this.labels = matcherOf(tagging.labels);
    this.featuresOf = featureReader(space, index);
    this.sums = new TagSums(index, tagging);
  }

  /** `api` is the text's place in the catalogue, if it has one. */
  readText(words: ApiWords, api?: number): ReadText {
    const vector = api === undefined ? this.index.vectorOf(words) : this.index.vectorAt(api);
    return { words, vector, features: this.featuresOf(words), mentions: mentionsIn(this.labels, words) };
  }

  read({ text, sense, models, count, self, also = [], corrections }: TagQuestion): TagReading {
    const { margin, nearest } = this.sums;
    const [profile, vote, company] = [this.sums.profile.values, this.sums.vote.values, this.sums.company.values];
    const { words, vector, features, mentions } = text;
    const own = self?.tags ?? [];
    this.sums.fill(vector, features, models, self, corrections);
    const sensed = sense && models.senses && readSense(models.senses, sense, own);
    if (sensed) for (let tag = 0; tag < sensed.fits.length; tag++) this.sums.favour(tag, sensed.fits[tag]);
    for (const tag of mentions.keys()) this.sums.favour(tag, 0.3);
    const found = this.sums.candidates(count, models, own);

    const candidates = also.length ? unique([...found, ...also]) : found;
    const bestMargin = bestRival(found, (tag) => margin[tag]);
    const bestProfile = bestRival(found, (tag) => profile[tag]);
    const name = words.name.content.map(({ typed }) => typed).join(" ");
    const inName = (stem: string) => stem.length > 2 && name.includes(stem);
    const stems = words.description.content.map(({ stem }) => stem);
    const inText = (stem: string) => stems.includes(stem);
    const bestFit = sensed && bestRival(found, (tag) => sensed.fits[tag] ?? 0);
    const bestMean = sensed && bestRival(found, sensed.toMean);
    const inputs = signalsOf(models);
    const signals = new Float32Array(candidates.length * inputs.length);
    candidates.forEach((tag, row) => {
      const mention = mentions.get(tag);
      this.labelStems[tag] ??= labelStems(this.tagging.labels[tag]);
      const isOwn = Number(own.includes(tag));
      const uses = (models.uses[tag] ?? 0) - isOwn;
      const trueMentions = (models.trueMentions[tag] ?? 0) - (mention ? isOwn : 0);
      const findings: TagFindings = {
        margin: margin[tag],
        rivalMargin: bestMargin(tag),
        profile: profile[tag],
        rivalProfile: bestProfile(tag),
        vote: vote[tag],
        nearest: nearest[tag],
        company: company[tag],
        mentions: mention?.count ?? 0,
        firstMention: mention?.first ?? 0,
        labelInText: mention?.count ? 1 : coverage(this.labelStems[tag], inText),
        labelInName: mention?.inName ? 1 : coverage(this.labelStems[tag], inName),
        mentionPrecision: mention
          ? (trueMentions + 0.3) / Math.max(1, (models.mentions[tag] ?? 0) + Number(!own.length))
          : 0,
        mentionRecall: (trueMentions + 0.5) / (uses + 1),
        uses,
        length: stems.length,
        senseFit: sensed?.fits[tag] ?? 0,
        rivalSenseFit: bestFit?.(tag) ?? 0,
        senseToMean: sensed?.toMean(tag) ?? 0,
        rivalSenseToMean: bestMean?.(tag) ?? 0,
        senseToLabel: sensed?.toLabel(tag) ?? 0,
      };
      for (let signal = 0; signal < inputs.length; signal++) {
        signals[row * inputs.length + signal] = inputs[signal].read(findings);
      }
    });
    return { candidates, foundCount: found.length, signals };
  }
}

/** The largest share of one label's stems that `has` finds. */
function coverage(labels: string[][], has: (stem: string) => boolean): number {
  let best = 0;
  for (const stems of labels) {
    let found = 0;
    for (const stem of stems) if (has(stem)) found++;
    best = Math.max(best, found / stems.length);
  }
  return best;
}

/** Returns a function that gives the highest value among the other candidates. */
function bestRival(candidates: number[], measure: (tag: number) => number): (tag: number) => number {
  const values = candidates.map(measure);
  const best = values.length ? Math.max(...values) : 0;
  const winner = values.indexOf(best);
  const second = values.length > 1 ? Math.max(...values.toSpliced(winner, 1)) : 0;
  return (tag) => (tag === candidates[winner] ? second : best);
}
