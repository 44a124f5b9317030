import { seededRandom } from "../collections.js";
import { type Coherence, CoherenceScorer, TOP_WORDS, topicDiversity } from "./coherence.js";
import { type Corpus, relabel } from "./corpus.js";
import { trainOnCorpus } from "./labeled-lda.js";
import type { TopicModel } from "./model.js";

const SHUFFLES = 3;

/** Coherence is averaged over tags, as in Fig. 3: a merged topic counts once for each of its tags. */
export interface ModelScore extends Coherence {
  topics: number;
  diversity: number;
}

/**
 * UMass rewards merging for its own sake, so two controls stand beside the paper's comparison: groups of the same
 * sizes with the tags shuffled among them (the mean of three draws), and all tags in one topic.
 */
export type ComparedModel = "sl" | "oel" | "shuffled" | "single";

/** `groupOf` names the OEL-LDA topic of each label of the corpus. */
export async function compareModels(
  corpus: Corpus,
  { sl, oel, groupOf }: { sl: TopicModel; oel: TopicModel; groupOf: readonly string[] },
): Promise<Record<ComparedModel, ModelScore>> {
  const scorer = new CoherenceScorer(corpus);
  const score = (model: TopicModel, topicOfTag: readonly string[]): ModelScore => {
    const words = model.labels.map((label) => model.topWords(label, TOP_WORDS).map(({ word }) => word));
    const coherence = new Map(model.labels.map((label, topic) => [label, scorer.score(words[topic])]));
    const perTag = topicOfTag.flatMap((label) => coherence.get(label) ?? []);
    const [umass, npmi] = [meanOf(perTag, "umass"), meanOf(perTag, "npmi")];
    return { topics: model.labels.length, umass, npmi, diversity: topicDiversity(words) };
  };
  const scoreGrouping = async (groups: string[]): Promise<ModelScore> =>
    score(await trainOnCorpus(relabel(corpus, groups)), groups);

  const draws: ModelScore[] = [];
  const random = seededRandom(1);
  for (let draw = 0; draw < SHUFFLES; draw++) {
    const keyed = groupOf.map((group) => ({ group, key: random() })).sort((a, b) => a.key - b.key);
    draws.push(await scoreGrouping(keyed.map(({ group }) => group)));
  }
  return {
    sl: score(sl, corpus.labels),
    oel: score(oel, groupOf),
    shuffled: {
      topics: oel.labels.length,
      umass: meanOf(draws, "umass"),
      npmi: meanOf(draws, "npmi"),
      diversity: meanOf(draws, "diversity"),
    },
    single: await scoreGrouping(groupOf.map(() => "all")),
  };
}

/** The paper's gain in UMass, in percent, and the plain difference in NPMI. */
export function gainOver(baseline: Coherence, model: Coherence): { umassGain: number; npmiGain: number } {
  const umassGain = baseline.umass === 0 ? 0 : (100 * (model.umass - baseline.umass)) / Math.abs(baseline.umass);
  return { umassGain, npmiGain: model.npmi - baseline.npmi };
}

function meanOf<Key extends string>(items: Record<Key, number>[], key: Key): number {
  return items.reduce((sum, item) => sum + item[key], 0) / Math.max(1, items.length);
}
