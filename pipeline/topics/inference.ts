import { Accumulator } from "../maths/accumulator.js";
import { rowSums, type SparseRows, transpose, valueAt } from "../maths/sparse.js";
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
  readonly #wordTotals: Float64Array;
  readonly #scores: Accumulator;
  /** How often the text has each word. */
  readonly #words: Accumulator;

  constructor(counts: TopicCounts, sizes: Float64Array) {
    this.#counts = counts;
    this.#sizes = sizes;
    this.#scores = new Accumulator(sizes.length);
    this.#wordNumbers = new Map(counts.vocabulary.map((word, number) => [word, number]));
    this.#topicsOfWord = transpose(counts.topicWords, counts.vocabulary.length);
    this.#wordTotals = rowSums(this.#topicsOfWord);
    this.#words = new Accumulator(counts.vocabulary.length);
  }

  /** How many of the tokens each topic accounts for. With no `allowed` topics, the likeliest are chosen. */
  foldIn(tokens: readonly string[], allowed: number[]): { topics: number[]; counts: Float64Array } {
    const words = this.#words;
    words.clear();
    for (const token of tokens) {
      const word = this.#wordNumbers.get(token);
      if (word !== undefined) words.add(word, 1);
    }
    const topics = allowed.length > 0 ? allowed : this.#likeliestTopics();
    const width = topics.length;
    const probabilities = this.#probabilities(topics);
    const gamma = new Float64Array(probabilities.length);
    const counts = new Float64Array(width);
    const weights = new Float64Array(width);
    const repeats = Array.from(words.touched).map((word) => words.values[word]);
    const settledMass = TOLERANCE * repeats.reduce((sum, count) => sum + count, 0);

    for (let sweep = 0, moved = Number.POSITIVE_INFINITY; sweep < MOST_SWEEPS && moved > settledMass; sweep++) {
      // The first sweep sees no counts, so that the text's first word does not set the course for the rest.
      moved = sweepText({ repeats, probabilities, gamma, counts, weights }, Math.min(sweep, 1), this.#counts.alpha);
    }
    return { topics, counts };
  }

  /** The topics with the largest sum of P(topic | word) over the text. */
  #likeliestTopics(): number[] {
    const { touched, values: repeats } = this.#words;
    this.#scores.clear();
    for (let at = 0; at < touched.length; at++) {
      this.#scores.addRow(this.#topicsOfWord, touched[at], repeats[touched[at]] / this.#wordTotals[touched[at]]);
    }
    return this.#scores.top(CANDIDATES);
  }

  /** P(word | topic), for each of the text's words and each of `topics`. */
  #probabilities(topics: number[]): Float64Array {
    const { vocabulary, eta } = this.#counts;
    const { touched } = this.#words;
    const probabilities = new Float64Array(touched.length * topics.length);
    for (let word = 0, at = 0; word < touched.length; word++) {
      for (let index = 0; index < topics.length; index++) {
        const count = valueAt(this.#topicsOfWord, touched[word], topics[index]);
        probabilities[at++] = (count + eta) / (this.#sizes[topics[index]] + vocabulary.length * eta);
      }
    }
    return probabilities;
  }
}

type TextState = { repeats: number[] } & Record<"probabilities" | "gamma" | "counts" | "weights", Float64Array>;

/** Updates γ for each word of a text, and gives the mass that moved. */
function sweepText(
  { repeats, probabilities, gamma, counts, weights }: TextState,
  trust: number,
  alpha: number,
): number {
  const width = counts.length;
  let moved = 0;
  for (let word = 0, first = 0; word < repeats.length; word++, first += width) {
    let sum = 0;
    for (let index = 0; index < width; index++) {
      weights[index] = probabilities[first + index] * (trust * (counts[index] - gamma[first + index]) + alpha);
      sum += weights[index];
    }
    for (let index = 0; index < width; index++) {
      const change = weights[index] / sum - gamma[first + index];
      gamma[first + index] += change;
      counts[index] += repeats[word] * change;
      moved += repeats[word] * Math.abs(change);
    }
  }
  return moved;
}
