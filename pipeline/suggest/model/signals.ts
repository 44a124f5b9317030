import { Accumulator, type SparseRows, type SparseVector } from "../../maths/sparse.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { type FeatureSpace, featureReader } from "../text/features.js";
import { labelStems, mentionsIn, type TagMention } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import type { ApiWords } from "../text/words.js";
import { START_BIAS } from "./classifier.js";
import { SIGNAL_COUNT, SIGNALS, type TagFindings } from "./signal-list.js";
import type { TagModels } from "./tag-models.js";
import type { Tagging } from "./tagging.js";

/** What speaks for each tag that a text could have. */
export interface TagReading {
  candidates: number[];
  /** A row for each candidate, in the order of `SIGNALS`. */
  signals: Float32Array;
  vector: SparseVector;
  features: SparseVector;
  mentions: Map<number, TagMention>;
}

export interface Question {
  words: ApiWords;
  models: TagModels;
  /** How many candidates to find. */
  count: number;
  /** The API itself, when it is in the catalogue: it is not its own neighbour. */
  self?: number;
  /** Tags to weigh even when nothing speaks for them. */
  also?: readonly number[];
  /** Feature by tag: what was learnt since the models were fitted. */
  corrections?: SparseRows;
}

const NEIGHBOURS = 30;
/** So many of the best candidates lend support to the tags that usually go with them. */
const LEADERS = 5;

export class SignalReader {
  readonly labels: LabelMatcher;
  private readonly labelStems: string[][][];
  readonly featuresOf: (words: ApiWords) => SparseVector;
  private readonly sums: Record<"margin" | "profile" | "cue" | "vote" | "company" | "rough", Accumulator>;
  private readonly nearest: Float32Array;
  private readonly strongestCue: Float32Array;

  constructor(
    private readonly index: TextIndex,
    space: FeatureSpace,
    private readonly tagging: Tagging,
  ) {
    const tagCount = tagging.labels.length;
    const sum = () => new Accumulator(tagCount);
    this.labels = new LabelMatcher(tagging.labels);
    this.labelStems = tagging.labels.map(labelStems);
    this.featuresOf = featureReader(space, index);
    this.sums = { margin: sum(), profile: sum(), cue: sum(), vote: sum(), company: sum(), rough: sum() };
    this.nearest = new Float32Array(tagCount);
    this.strongestCue = new Float32Array(tagCount);
  }

  read({ words, models, count, self, also = [], corrections }: Question): TagReading {
    const { margin, profile, cue, vote, company, rough } = this.sums;
    const vector = this.index.vectorOf(words);
    const features = this.featuresOf(words);
    const mentions = mentionsIn(this.labels, words);
    margin.addProduct(features, models.weights);
    if (corrections) margin.addProduct(features, corrections);
    profile.addProduct(vector, models.profiles);
    this.addCues(features, models.cues);
    this.addVotes(vector, self);

    const marginOf = (tag: number) => margin.values[tag] + (models.biases[tag] ?? START_BIAS);
    const consider = (tag: number) => {
      if (rough.values[tag] !== 0) return;
      const named = mentions.has(tag) ? 0.3 : 0;
      rough.add(tag, 10 + marginOf(tag) + profile.values[tag] + vote.values[tag] + named);
    };
    for (const tag of profile.top(3 * count)) consider(tag);
    for (const tag of vote.touched) consider(tag);
    for (const tag of mentions.keys()) consider(tag);
    const found = rough.top(count);
    for (const tag of found.slice(0, LEADERS)) {
      if (tag < models.uses.length) company.addRow(models.companions, tag, 1 / (1 + Math.exp(-4 * marginOf(tag))));
    }

    const candidates = [...found, ...also.filter((tag) => !found.includes(tag))];
    const bestMargin = bestRival(found, marginOf);
    const bestProfile = bestRival(found, (tag) => profile.values[tag]);
    const bestCue = bestRival(found, (tag) => cue.values[tag]);
    const name = words.name.typed.join(" ");
    const inName = (stem: string) => stem.length > 2 && name.includes(stem);
    const inText = (stem: string) => words.description.stems.includes(stem);
    const signals = new Float32Array(candidates.length * SIGNAL_COUNT);
    candidates.forEach((tag, row) => {
      const mention = mentions.get(tag);
      const findings: TagFindings = {
        margin: marginOf(tag),
        rivalMargin: bestMargin(tag),
        profile: profile.values[tag],
        rivalProfile: bestProfile(tag),
        cues: cue.values[tag],
        rivalCues: bestCue(tag),
        strongestCue: this.strongestCue[tag],
        vote: vote.values[tag],
        nearest: this.nearest[tag],
        company: company.values[tag],
        mentions: mention?.count ?? 0,
        firstMention: mention?.first ?? 0,
        labelInText: mention?.count ? 1 : coverage(this.labelStems[tag], inText),
        labelInName: mention?.inName ? 1 : coverage(this.labelStems[tag], inName),
        mentionPrecision: mention ? (models.mentionPrecision[tag] ?? 0.3) : 0,
        mentionRecall: models.mentionRecall[tag] ?? 0.5,
        uses: models.uses[tag] ?? 0,
        length: words.description.stems.length,
      };
      for (let signal = 0; signal < SIGNAL_COUNT; signal++) {
        signals[row * SIGNAL_COUNT + signal] = SIGNALS[signal].read(findings);
      }
    });
    this.clear();
    return { candidates, signals, vector, features, mentions };
  }

  private addCues({ columns, values }: SparseVector, cues: SparseRows): void {
    for (let entry = 0; entry < columns.length; entry++) {
      const root = Math.sqrt(values[entry]);
      for (let cell = cues.starts[columns[entry]]; cell < cues.starts[columns[entry] + 1]; cell++) {
        const tag = cues.columns[cell];
        this.sums.cue.add(tag, values[entry] * cues.values[cell]);
        this.strongestCue[tag] = Math.max(this.strongestCue[tag], root * cues.values[cell]);
      }
    }
  }

  /** Neighbours vote with the tags they have now, so a decision counts at once. */
  private addVotes(vector: SparseVector, self?: number): void {
    const { tags, rejected } = this.tagging;
    const votes = (api: number) => api !== self && tags[api].length + rejected[api].length > 0;
    const neighbours = this.index.neighbours(vector, NEIGHBOURS, votes);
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
    for (const tag of this.sums.cue.touched) this.strongestCue[tag] = 0;
    for (const sum of Object.values(this.sums)) sum.clear();
  }
}

/** The largest share of one label's stems that `has` finds. */
function coverage(labels: string[][], has: (stem: string) => boolean): number {
  return labels.reduce((best, stems) => Math.max(best, stems.filter(has).length / stems.length), 0);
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
