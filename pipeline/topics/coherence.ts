import { type SparseRows, transpose } from "../maths/sparse.js";
import type { Corpus } from "./corpus.js";

/** Coherence and similarity look at this many of a topic's most probable words, as the paper does. */
export const TOP_WORDS = 20;

export interface Coherence {
  umass: number;
  npmi: number;
}

/** For a ranked list of words: `together[i * size + j]`, with j ≤ i, is the number of documents with both i and j. */
interface PairCounts {
  size: number;
  together: Int32Array;
}

/** Counts the documents that a topic's top words share. The paper's term-by-term matrix is never built. */
export class CoherenceScorer {
  readonly #documentsOfWord: SparseRows;
  readonly #wordNumbers: Map<string, number>;
  /** For each document, one bit for each word counted so far. */
  readonly #held: Int32Array;

  constructor(corpus: Corpus) {
    this.#documentsOfWord = transpose(corpus.words, corpus.vocabulary.length);
    this.#wordNumbers = new Map(corpus.vocabulary.map((word, number) => [word, number]));
    this.#held = new Int32Array(corpus.words.starts.length - 1);
  }

  /** Scores words of the corpus, most probable first. */
  score(words: readonly string[]): Coherence {
    return this.scoreNumbered(words.flatMap((word) => this.#wordNumbers.get(word) ?? []));
  }

  scoreNumbered(words: readonly number[]): Coherence {
    const pairs = this.#countPairs(words.slice(0, TOP_WORDS));
    return { umass: umassCoherence(pairs), npmi: npmiCoherence(pairs, this.#held.length) };
  }

  #countPairs(words: readonly number[]): PairCounts {
    const { starts, columns: documents } = this.#documentsOfWord;
    const held = this.#held.fill(0);
    const size = words.length;
    const together = new Int32Array(size * size);
    for (let rank = 0; rank < size; rank++) {
      const [first, end] = [starts[words[rank]], starts[words[rank] + 1]];
      together[rank * size + rank] = end - first;
      for (let use = first; use < end; use++) {
        const earlier = held[documents[use]];
        for (let bits = earlier; bits !== 0; bits &= bits - 1) together[rank * size + 31 - Math.clz32(bits & -bits)]++;
        held[documents[use]] = earlier | (1 << rank);
      }
    }
    return { size, together };
  }
}

/** Eq. 1 of the OEL-LDA paper, with the higher-ranked word in the denominator. Nearer to zero is better. */
function umassCoherence({ size, together }: PairCounts): number {
  let sum = 0;
  for (let lower = 1; lower < size; lower++) {
    for (let higher = 0; higher < lower; higher++) {
      sum += Math.log((together[lower * size + higher] + 1) / together[higher * size + higher]);
    }
  }
  return sum;
}

/** Mean normalised pointwise mutual information: −1 for words that never meet, 0 by chance, 1 for inseparable ones. */
function npmiCoherence({ size, together }: PairCounts, documentCount: number): number {
  let sum = 0;
  for (let lower = 1; lower < size; lower++) {
    for (let higher = 0; higher < lower; higher++) {
      const both = together[lower * size + higher];
      const expected = (together[lower * size + lower] * together[higher * size + higher]) / documentCount;
      if (both === 0) sum -= 1;
      else sum += both === documentCount ? 1 : Math.log(both / expected) / Math.log(documentCount / both);
    }
  }
  return size < 2 ? 0 : sum / ((size * (size - 1)) / 2);
}

/** The share of distinct words among all topics' top words: 1 when no two topics have one in common. */
export function topicDiversity(topics: readonly (readonly string[])[]): number {
  const words = topics.flatMap((topic) => topic.slice(0, TOP_WORDS));
  return words.length === 0 ? 0 : new Set(words).size / words.length;
}
