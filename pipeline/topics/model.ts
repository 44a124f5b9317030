import { compareText } from "../collections.js";
import { TagloomError } from "../errors.js";
import { nthLargest } from "../maths/selection.js";
import { rowOf, rowSums, type SparseRows } from "../maths/sparse.js";
import { Inference } from "./inference.js";

const LEAST_NOTABLE_SHARE = 0.1;

/** All that training leaves, as plain data that `v8.serialize` and `postMessage` can carry. */
export interface TopicCounts {
  labels: string[];
  vocabulary: string[];
  /** N_kw: a row for each topic. */
  topicWords: SparseRows;
  /** N_dk: a row for each training document. */
  documentLabels: SparseRows;
  alpha: number;
  eta: number;
  sweeps: number;
  converged: boolean;
}

export interface WeightedWord {
  word: string;
  probability: number;
}

export interface TopicShare {
  label: string;
  share: number;
}

/** A trained Labeled LDA model. */
export class TopicModel {
  readonly labels: string[];
  /** N_k: how many tokens each topic accounts for, in the order of `labels`. */
  readonly sizes: Float64Array;
  readonly #topicOf: Map<string, number>;
  #inference?: Inference;

  constructor(readonly counts: TopicCounts) {
    const { labels, topicWords } = counts;
    this.labels = labels;
    this.#topicOf = new Map(labels.map((label, topic) => [label, topic]));
    this.sizes = rowSums(topicWords);
  }

  has(label: string): boolean {
    return this.#topicOf.has(label);
  }

  /** A topic's most probable words, among those that occur in its documents. Ties go in alphabetical order. */
  topWords(label: string, count = 20): WeightedWord[] {
    const { topicWords, vocabulary, eta } = this.counts;
    const topic = this.#topicOf.get(label);
    if (topic === undefined) throw new TagloomError("not-found", `The model has no topic "${label}".`);
    const { columns, values } = rowOf(topicWords, topic);
    const isCut = count > 0 && count < values.length;
    const least = isCut ? nthLargest(new Float64Array(values), values.length, count) : Number.NEGATIVE_INFINITY;
    const total = this.sizes[topic] + vocabulary.length * eta;
    const words: WeightedWord[] = [];
    for (let cell = 0; cell < values.length; cell++) {
      if (values[cell] < least) continue;
      words.push({ word: vocabulary[columns[cell]], probability: (values[cell] + eta) / total });
    }
    return words.sort((a, b) => b.probability - a.probability || compareText(a.word, b.word)).slice(0, count);
  }

  /** The topics of the training document at `index`, largest share first. */
  sharesOf(index: number): TopicShare[] {
    const { columns, values } = rowOf(this.counts.documentLabels, index);
    return this.#shares(columns, values, this.counts.alpha);
  }

  /**
   * The topics of unseen text, largest share first: among `labels` if the model knows any of them, else among all.
   * Unknown words are skipped, and text with neither a known word nor a known label has no topics.
   */
  infer(tokens: readonly string[], labels: readonly string[] = []): TopicShare[] {
    this.#inference ??= new Inference(this.counts, this.sizes);
    const allowed = [...new Set(labels)].flatMap((label) => this.#topicOf.get(label) ?? []);
    const { topics, counts } = this.#inference.foldIn(tokens, allowed);
    return this.#shares(topics, counts, allowed.length > 0 ? this.counts.alpha : 0);
  }

  #shares(topics: ArrayLike<number>, counts: ArrayLike<number>, prior: number): TopicShare[] {
    let total = 0;
    for (let index = 0; index < counts.length; index++) total = total + counts[index] + prior;
    const shares: TopicShare[] = [];
    for (let index = 0; index < counts.length; index++)
      shares.push({ label: this.labels[topics[index]], share: (counts[index] + prior) / total });
    return shares.sort((a, b) => b.share - a.share || compareText(a.label, b.label));
  }
}

/** The largest share, and the others that are more than the prior's crumbs. */
export function notableShares(shares: TopicShare[]): TopicShare[] {
  return shares.filter(({ share }, rank) => rank === 0 || share >= LEAST_NOTABLE_SHARE);
}
