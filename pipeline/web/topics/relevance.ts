import type { TopicEntry } from "../../actions/topics.js";

type Word = TopicEntry["wordWeights"][number];

/**
 * A topic's words by Sievert and Shirley's relevance, with λ = 1 − distinctiveness: at 0 by their probability in the
 * topic, and at 1 by how many times likelier they are in it than in the whole corpus.
 */
export function byRelevance(words: readonly Word[], distinctiveness: number): Word[] {
  const relevance = ({ probability, corpusProbability }: Word) =>
    Math.log(probability) - distinctiveness * Math.log(corpusProbability);
  return words.toSorted((a, b) => relevance(b) - relevance(a));
}
