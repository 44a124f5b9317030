import type { DenseRows } from "../../maths/dense.js";
import { Accumulator, rowOf, type SparseRows, type SparseVector, valueAt } from "../../maths/sparse.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { type FeatureSpace, featureReader } from "../text/features.js";
import { labelStems, mentionsIn, type TagMention } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import type { ApiWords } from "../text/words.js";
import { START_BIAS } from "./classifier.js";
import { readSense } from "./sense-model.js";
import { signalsOf, type TagFindings } from "./signal-list.js";
import type { TagModels } from "./tag-models.js";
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
  /** An API of the catalogue, and the tags that it was trained with. What it taught the models is left out. */
  self?: { api: number; tags: readonly number[] };
  /** Tags to weigh even when nothing speaks for them. */
  also?: readonly number[];
  /** Feature by tag: what was learnt since the models were fitted. */
  corrections?: SparseRows;
}

const NEIGHBOURS = 25;
const POSTINGS_READ = 1500;
/** So many of the best candidates lend support to the tags that usually go with them. */
const LEADERS = 5;

export class SignalReader {
  private readonly labels: LabelMatcher;
  private readonly labelStems: string[][][] = [];
  private readonly featuresOf: (words: ApiWords) => SparseVector;
  private readonly sums: Record<"margin" | "profile" | "vote" | "company" | "rough", Accumulator>;
  private readonly nearest: Float32Array;

  constructor(
    private readonly index: TextIndex,
    space: FeatureSpace,
    private readonly tagging: Tagging,
  ) {
    const tagCount = tagging.labels.length;
    const sum = () => new Accumulator(tagCount);
    this.labels = new LabelMatcher(tagging.labels);
    this.featuresOf = featureReader(space, index);
    this.sums = { margin: sum(), profile: sum(), vote: sum(), company: sum(), rough: sum() };
    this.nearest = new Float32Array(tagCount);
  }

  /** `api` is the text's place in the catalogue, if it has one. */
  readText(words: ApiWords, api?: number): ReadText {
    const vector = api === undefined ? this.index.vectorOf(words) : this.index.vectorAt(api);
    return { words, vector, features: this.featuresOf(words), mentions: mentionsIn(this.labels, words) };
  }

  read({ text, sense, models, count, self, also = [], corrections }: TagQuestion): TagReading {
    const { margin, profile, vote, company, rough } = this.sums;
    const { words, vector, features, mentions } = text;
    margin.addProduct(features, models.weights);
    profile.addProduct(vector, models.profiles);
    if (self) this.leaveOut(self, vector, models);
    if (corrections) margin.addProduct(features, corrections);
    this.addVotes(vector, self?.api);
    const own = self?.tags ?? [];

    const marginOf = (tag: number) => margin.values[tag] + (models.biases[tag] ?? START_BIAS);
    const sensed = sense && models.senses && readSense(models.senses, sense, own);
    const consider = (tags: ArrayLike<number>) => {
      for (let at = 0; at < tags.length; at++) {
        const tag = tags[at];
        if (rough.values[tag] === 0) rough.add(tag, 10 + marginOf(tag) + profile.values[tag] + vote.values[tag]);
      }
    };
    for (const tags of [vote.touched, profile.touched, [...mentions.keys(), ...(sensed?.fits.keys() ?? [])]])
      consider(tags);
    for (const tag of mentions.keys()) rough.add(tag, 0.3);
    sensed?.fits.forEach((fit, tag) => void rough.add(tag, fit));
    const found = rough.top(count);
    for (const tag of found.slice(0, LEADERS)) {
      if (tag >= models.uses.length) continue;
      const isOwn = own.includes(tag);
      const weight = 1 / (1 + Math.exp(-4 * marginOf(tag))) / (models.uses[tag] - Number(isOwn) + 2);
      company.addRow(models.companions, tag, weight);
      if (isOwn)
        for (const other of rowOf(models.companions, tag).columns) if (own.includes(other)) company.add(other, -weight);
    }

    const candidates = [...found, ...also.filter((tag) => !found.includes(tag))];
    const bestMargin = bestRival(found, marginOf);
    const bestProfile = bestRival(found, (tag) => profile.values[tag]);
    const name = words.name.typed.join(" ");
    const inName = (stem: string) => stem.length > 2 && name.includes(stem);
    const inText = (stem: string) => words.description.stems.includes(stem);
    const bestFit = bestRival(found, (tag) => sensed?.fits[tag] ?? 0);
    const bestMean = bestRival(found, (tag) => sensed?.toMean(tag) ?? 0);
    const inputs = signalsOf(models);
    const signals = new Float32Array(candidates.length * inputs.length);
    candidates.forEach((tag, row) => {
      const mention = mentions.get(tag);
      this.labelStems[tag] ??= labelStems(this.tagging.labels[tag]);
      const isOwn = Number(own.includes(tag));
      const uses = (models.uses[tag] ?? 0) - isOwn;
      const trueMentions = (models.trueMentions[tag] ?? 0) - (mention ? isOwn : 0);
      const findings: TagFindings = {
        margin: marginOf(tag),
        rivalMargin: bestMargin(tag),
        profile: profile.values[tag],
        rivalProfile: bestProfile(tag),
        vote: vote.values[tag],
        nearest: this.nearest[tag],
        company: company.values[tag],
        mentions: mention?.count ?? 0,
        firstMention: mention?.first ?? 0,
        labelInText: mention?.count ? 1 : coverage(this.labelStems[tag], inText),
        labelInName: mention?.inName ? 1 : coverage(this.labelStems[tag], inName),
        mentionPrecision: mention
          ? (trueMentions + 0.3) / Math.max(1, (models.mentions[tag] ?? 0) + Number(!own.length))
          : 0,
        mentionRecall: (trueMentions + 0.5) / (uses + 1),
        uses,
        length: words.description.stems.length,
        senseFit: sensed?.fits[tag] ?? 0,
        rivalSenseFit: bestFit(tag),
        senseToMean: sensed?.toMean(tag) ?? 0,
        rivalSenseToMean: bestMean(tag),
        senseToLabel: sensed?.toLabel(tag) ?? 0,
      };
      for (let signal = 0; signal < inputs.length; signal++) {
        signals[row * inputs.length + signal] = inputs[signal].read(findings);
      }
    });
    this.clear();
    return { candidates, signals };
  }

  /** Makes the margins and the centroids' cosines what they would be had the API not been trained on. */
  private leaveOut({ api, tags }: NonNullable<TagQuestion["self"]>, vector: SparseVector, models: TagModels): void {
    const { margin, profile } = this.sums;
    const heldOut = rowOf(models.heldOutMargins, api);
    heldOut.columns.forEach((tag, entry) => {
      margin.add(tag, heldOut.values[entry] - models.biases[tag] - margin.values[tag]);
    });
    for (const tag of tags) {
      const length = models.profileLengths[tag];
      let ownPart = 0;
      for (let entry = 0; entry < vector.columns.length; entry++) {
        if (valueAt(models.profiles, vector.columns[entry], tag) > 0) ownPart += vector.values[entry] ** 2;
      }
      const product = length * profile.values[tag];
      const squares = length ** 2 - 2 * product + ownPart;
      profile.values[tag] = models.uses[tag] > 1 && squares > 1e-3 ? (product - ownPart) / Math.sqrt(squares) : 0;
    }
  }

  /** Neighbours vote with the tags they have now, so a decision counts at once. */
  private addVotes(vector: SparseVector, self?: number): void {
    const { tags, rejected } = this.tagging;
    const votes = (api: number) => api !== self && tags[api].length + rejected[api].length > 0;
    const neighbours = this.index.neighbours(vector, NEIGHBOURS, votes, POSTINGS_READ);
    const total = neighbours.reduce((sum, { similarity }) => sum + similarity ** 2, 0.01);
    for (const { api, similarity } of neighbours) {
      for (const tag of tags[api]) {
        this.sums.vote.add(tag, similarity ** 2 / total);
        this.nearest[tag] = Math.max(this.nearest[tag], similarity);
      }
      for (const tag of rejected[api]) this.sums.vote.add(tag, -(similarity ** 2) / total);
    }
  }

  private clear(): void {
    for (const tag of this.sums.vote.touched) this.nearest[tag] = 0;
    for (const sum of Object.values(this.sums)) sum.clear();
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
  let [best, second, winner] = [0, 0, -1];
  candidates.forEach((tag, position) => {
    const value = measure(tag);
    if (position === 0 || value > best) [best, second, winner] = [value, position ? best : 0, tag];
    else if (position === 1 || value > second) second = value;
  });
  return (tag) => (tag === winner ? second : best);
}
