import { Accumulator } from "../maths/accumulator.js";
import { rowOf, transpose } from "../maths/sparse.js";
import { type Coherence, CoherenceScorer } from "./coherence.js";
import type { Corpus } from "./corpus.js";
import type { TopicModel, WeightedWord } from "./model.js";

const TYPICAL_DOCUMENTS = 5;

export interface TopicSummary extends Coherence {
  /** Most probable first. A word is distinctive when its probability is far above its probability in the corpus. */
  words: (WeightedWord & { corpusProbability: number })[];
  /** The documents that use most of its top words and owe most to it. */
  typicalDocuments: number[];
}

/** What is shown of each topic, in the order of the model's labels. */
export function summariseTopics(model: TopicModel, corpus: Corpus, wordCount: number): TopicSummary[] {
  const { starts, columns, values } = corpus.words;
  const scorer = new CoherenceScorer(corpus);
  const numberOf = new Map(corpus.vocabulary.map((word, number) => [word, number]));
  const frequencies = new Float64Array(corpus.vocabulary.length);
  const lengths = new Float64Array(starts.length - 1);
  for (let document = 0; document < lengths.length; document++) {
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      frequencies[columns[entry]] += values[entry];
      lengths[document] += values[entry];
    }
  }
  const tokenCount = lengths.reduce((sum, length) => sum + length, 0);
  const documentsOf = transpose(model.counts.documentLabels, model.labels.length);
  const weights = new Accumulator(corpus.vocabulary.length);
  const typicality = new Accumulator(lengths.length);

  return model.labels.map((label, topic) => {
    const top = model.topWords(label, wordCount);
    const numbers = top.map(({ word }) => numberOf.get(word) as number);
    weights.clear();
    for (const [rank, number] of numbers.entries()) weights.add(number, top[rank].probability);
    typicality.clear();
    const own = rowOf(documentsOf, topic);
    own.columns.forEach((document, use) => {
      let covered = 0;
      for (let entry = starts[document]; entry < starts[document + 1]; entry++)
        covered += weights.values[columns[entry]];
      // The square root keeps a long text from winning by its length alone.
      typicality.add(document, (covered * own.values[use]) / lengths[document] ** 1.5);
    });
    return {
      ...scorer.scoreNumbered(numbers),
      words: top.map((word, rank) => ({ ...word, corpusProbability: frequencies[numbers[rank]] / tokenCount })),
      typicalDocuments: typicality.top(TYPICAL_DOCUMENTS),
    };
  });
}
