import type { DenseRows } from "../../maths/dense.js";
import type { SparseRows, SparseVector } from "../../maths/sparse.js";
import type { LabelMatcher } from "../../text/label-matcher.js";
import { newValues } from "../text/blocks.js";
import { FeatureReader, type FeatureSpace } from "../text/features.js";
import { labelStems, matcherOf, mentionsIn, type TagMention } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import type { ApiWords } from "../text/words.js";
import { readSense, type SenseReading } from "./sense-model.js";
import { SIGNAL, signalsOf } from "./signal-list.js";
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
  private readonly labelStems: string[][][];
  private readonly features: FeatureReader;
  private readonly sums: TagSums;

  constructor(
    private readonly index: TextIndex,
    space: FeatureSpace,
    private readonly tagging: Tagging,
  ) {
    this.labels = matcherOf(tagging.labels);
    this.labelStems = new Array(tagging.labels.length);
    this.features = new FeatureReader(space, index);
    this.sums = new TagSums(index, tagging);
  }

  /** `api` is the text's place in the catalogue, if it has one. */
  readText(words: ApiWords, api?: number): ReadText {
    const vector = api === undefined ? this.index.vectorOf(words) : this.index.vectorAt(api);
    return { words, vector, features: this.features.read(words), mentions: mentionsIn(this.labels, words) };
  }

  read({ text, sense, models, count, self, also = [], corrections }: TagQuestion): TagReading {
    const own = self?.tags ?? [];
    this.sums.fill(text.vector, text.features, models, self, corrections);
    const sensed = sense && models.senses && readSense(models.senses, sense, own);
    if (sensed) for (let tag = 0; tag < sensed.fits.length; tag++) this.sums.favour(tag, sensed.fits[tag]);
    for (const tag of text.mentions.keys()) this.sums.favour(tag, 0.3);
    const found = this.sums.candidates(count, models, own);
    const candidates = [...found, ...also.filter((tag) => !found.includes(tag))];

    const inputs = signalsOf(models);
    const reading = { candidates, foundCount: found.length, signals: newValues(candidates.length * inputs.length) };
    this.writeSums(reading, inputs.length);
    this.writeMentions(reading, inputs.length, text, models, own);
    if (sensed) writeSenses(reading, inputs.length, sensed);
    const { signals } = reading;
    for (let signal = 0; signal < inputs.length; signal++) {
      const { centre, scale } = inputs[signal];
      for (let at = signal; at < signals.length; at += inputs.length) signals[at] = scale * (signals[at] - centre);
    }
    return reading;
  }

  private writeSums(reading: TagReading, width: number): void {
    const { candidates, signals } = reading;
    const { margin, profile, vote, nearest, company } = this.sums;
    for (let row = 0, at = 0; row < candidates.length; row++, at += width) {
      const tag = candidates[row];
      signals[at + SIGNAL.margin] = margin[tag];
      signals[at + SIGNAL.profile] = profile.values[tag];
      signals[at + SIGNAL.vote] = vote.values[tag];
      signals[at + SIGNAL.nearest] = nearest[tag];
      signals[at + SIGNAL.company] = company.values[tag];
    }
    writeRivals(reading, width, SIGNAL.margin, SIGNAL.rivalMargin);
    writeRivals(reading, width, SIGNAL.profile, SIGNAL.rivalProfile);
  }

  private writeMentions(
    { candidates, signals }: TagReading,
    width: number,
    { words, mentions }: ReadText,
    models: TagModels,
    own: readonly number[],
  ): void {
    const name = words.name.content.map(({ typed }) => typed).join(" ");
    const inName = (stem: string) => stem.length > 2 && name.includes(stem);
    const stems = new Set<string>();
    for (const { stem } of words.description.content) stems.add(stem);
    const inText = (stem: string) => stems.has(stem);
    const logLength = Math.log1p(words.description.content.length);
    for (let row = 0, at = 0; row < candidates.length; row++, at += width) {
      const tag = candidates[row];
      const mention = mentions.get(tag);
      this.labelStems[tag] ??= labelStems(this.tagging.labels[tag]);
      const isOwn = Number(own.includes(tag));
      const uses = (models.uses[tag] ?? 0) - isOwn;
      const trueMentions = (models.trueMentions[tag] ?? 0) - (mention ? isOwn : 0);
      const allMentions = Math.max(1, (models.mentions[tag] ?? 0) + Number(!own.length));
      signals[at + SIGNAL.logMentions] = mention ? Math.log1p(mention.count) : 0;
      signals[at + SIGNAL.earliness] = mention?.count ? 12 / (12 + mention.first) : 0;
      signals[at + SIGNAL.labelInText] = mention?.count ? 1 : coverage(this.labelStems[tag], inText);
      signals[at + SIGNAL.labelInName] = mention?.inName ? 1 : coverage(this.labelStems[tag], inName);
      signals[at + SIGNAL.mentionPrecision] = mention ? (trueMentions + 0.3) / allMentions : 0;
      signals[at + SIGNAL.mentionRecall] = (trueMentions + 0.5) / (uses + 1);
      signals[at + SIGNAL.logUses] = Math.log1p(uses);
      signals[at + SIGNAL.logLength] = logLength;
    }
  }
}

function writeSenses(reading: TagReading, width: number, { fits, toMean, toLabel }: SenseReading): void {
  reading.candidates.forEach((tag, row) => {
    reading.signals[row * width + SIGNAL.senseFit] = fits[tag] ?? 0;
    reading.signals[row * width + SIGNAL.senseToMean] = toMean(tag);
    reading.signals[row * width + SIGNAL.senseToLabel] = toLabel(tag);
  });
  writeRivals(reading, width, SIGNAL.senseFit, SIGNAL.rivalSenseFit);
  writeRivals(reading, width, SIGNAL.senseToMean, SIGNAL.rivalSenseToMean);
}

/** Gives each candidate the highest value of a signal among the others that were found. */
function writeRivals({ signals, foundCount }: TagReading, width: number, signal: number, rival: number): void {
  let winner = 0;
  let second = foundCount > 1 ? Number.NEGATIVE_INFINITY : 0;
  for (let at = width; at < foundCount * width; at += width) {
    second = Math.max(second, Math.min(signals[at + signal], signals[winner + signal]));
    if (signals[at + signal] > signals[winner + signal]) winner = at;
  }
  const best = foundCount ? signals[winner + signal] : 0;
  for (let at = 0; at < signals.length; at += width) signals[at + rival] = at === winner ? second : best;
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
