import { tally } from "../collections.js";
import { Accumulator, rowOf, type SparseRows, transpose, valueAt } from "../maths/sparse.js";
import type { TopicCounts } from "./model.js";

/** Text without labels is weighed against only its likeliest topics, so its cost does not grow with the model. */
const CANDIDATES = 16;
const MOST_SWEEPS = 50;
const TOLERANCE = 1e-3;

/** CVB0 for one new document, with the topics' words held fixed. */
export class Inference {
  readonly #counts: TopicCounts;
  readonly #sizes: Float64Array;
  readonly #wordNumbers: Map<string, number>;
  readonly #topicsOfWord: SparseRows;
  readonly #scores: Accumulator;

  constructor(counts: TopicCounts, sizes: Float64Array) {
    this.#counts = counts;
    this.#sizes = sizes;
    this.#scores = new Accumulator(sizes.length);
    this.#wordNumbers = new Map(counts.vocabulary.map((word, number) => [word, number]));
    this.#topicsOfWord = transpose(counts.topicWords, counts.vocabulary.length);
  }

  /** How many of the tokens each topic accounts for. With no `allowed` topics, the likeliest are chosen. */
  foldIn(tokens: readonly string[], allowed: number[]): { topics: number[]; counts: Float64Array } {
    const words = [...tally(tokens.flatMap((token) => this.#wordNumbers.get(token) ?? []))];
    const topics = allowed.length > 0 ? allowed : this.#likeliestTopics(words);
    const rows = words.map(([word, count]) => ({
      count,
      probabilities: this.#probabilities(word, topics),
      gamma: new Float64Array(topics.length),
    }));
    const counts = new Float64Array(topics.length);
    const weights = new Float64Array(topics.length);
    const settledMass = TOLERANCE * rows.reduce((sum, { count }) => sum + count, 0);

    for (let sweep = 0, moved = Number.POSITIVE_INFINITY; sweep < MOST_SWEEPS && moved > settledMass; sweep++) {
      moved = 0;
      // The first sweep sees no counts, so that the text's first word does not set the course for the rest.
      const trust = Math.min(sweep, 1);
      for (const { count, probabilities, gamma } of rows) {
        let sum = 0;
        for (let index = 0; index < topics.length; index++) {
          weights[index] = probabilities[index] * (trust * (counts[index] - gamma[index]) + this.#counts.alpha);
          sum += weights[index];
        }
        for (let index = 0; index < topics.length; index++) {
          const change = weights[index] / sum - gamma[index];
          gamma[index] += change;
          counts[index] += count * change;
          moved += count * Math.abs(change);
        }
      }
    }
    return { topics, counts };
  }

  /** The topics with the largest sum of P(topic | word) over the text. */
  #likeliestTopics(words: [word: number, count: number][]): number[] {
    this.#scores.clear();
    for (const [word, count] of words) {
      const total = rowOf(this.#topicsOfWord, word).values.reduce((sum, part) => sum + part, 0);
      this.#scores.addRow(this.#topicsOfWord, word, count / total);
    }
    return this.#scores.top(CANDIDATES);
  }

  /** P(word | topic) for each of `topics`. */
  #probabilities(word: number, topics: number[]): number[] {
    const { vocabulary, eta } = this.#counts;
    return topics.map(
      (topic) => (valueAt(this.#topicsOfWord, word, topic) + eta) / (this.#sizes[topic] + vocabulary.length * eta),
    );
  }
}
