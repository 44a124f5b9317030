import type { TopicEntry } from "../../actions/topics.js";

type TopicWord = TopicEntry["wordWeights"][number];

/**
 * A topic's words by Sievert and Shirley's relevance, with λ = 1 − distinctiveness: at 0 by their probability in the
 * topic, and at 1 by how many times likelier they are in it than in the whole corpus.
 */
export function byRelevance(words: readonly TopicWord[], distinctiveness: number): TopicWord[] {
  const relevance = ({ probability, corpusProbability }: TopicWord) =>
    Math.log(probability) - distinctiveness * Math.log(corpusProbability);
  return words.toSorted((a, b) => relevance(b) - relevance(a));
}
