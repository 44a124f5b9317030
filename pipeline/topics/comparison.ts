import { seededRandom, tally } from "../collections.js";
import { type Coherence, CoherenceScorer, TOP_WORDS, topicDiversity } from "./coherence.js";
import { type Corpus, relabel } from "./corpus.js";
import { trainOnCorpus } from "./labeled-lda.js";
import type { TopicModel } from "./model.js";
import { similarityMatrix } from "./similarity.js";

const SHUFFLES = 3;
/** Shuffled groups settle very slowly, long after their top words have. */
const CONTROL_TRAINING = { tolerance: 0.001 };

/** Coherence is averaged over tags, as in Fig. 3: a merged topic counts once for each of its tags. */
export interface ModelScore extends Coherence {
  topics: number;
  diversity: number;
  /** Over SL-LDA: the paper's gain in percent, and the plain difference in NPMI. */
  umassGain: number;
  npmiGain: number;
}

/**
 * UMass rewards merging for its own sake, so two controls stand beside the paper's comparison: groups of the same
 * sizes with the tags shuffled among them (the mean of three draws), and all tags in one topic.
 */
export type ComparedModel = "sl" | "oel" | "shuffled" | "single";

/** One tag's point in Fig. 3 and its row in Fig. 4. */
export interface TagComparison {
  tag: string;
  topic: string;
  /** How many of the training documents have the tag. */
  documents: number;
  sl: Coherence;
  oel: Coherence;
  /** The cosine between the tag's own topic and each merged topic, in the order of `Comparison.topics`. */
  similarities: number[];
  /** The most similar merged topic. */
  bestMatch: string;
}

export interface Comparison {
  models: Record<ComparedModel, ModelScore>;
  topics: string[];
  tags: TagComparison[];
  /** How many tags are most similar to the topic that they were merged into. */
  matched: number;
}

/** Sections 3.2 and 3.3 of the OEL-LDA paper. `groupOf` names the merged topic of each label of the corpus. */
export async function compareModels(
  corpus: Corpus,
  { sl, oel, groupOf }: { sl: TopicModel; oel: TopicModel; groupOf: readonly string[] },
): Promise<Comparison> {
  const scorer = new CoherenceScorer(corpus);
  const assess = (model: TopicModel, topicOfTag: readonly string[]) => {
    const top = model.labels.map((label) => model.topWords(label, TOP_WORDS));
    const words = top.map((weighted) => weighted.map(({ word }) => word));
    const coherence = new Map(model.labels.map((label, topic) => [label, scorer.score(words[topic])]));
    const perTag = topicOfTag.flatMap((label) => coherence.get(label) ?? []);
    return {
      top,
      perTag,
      umass: meanOf(perTag, "umass"),
      npmi: meanOf(perTag, "npmi"),
      diversity: topicDiversity(words),
    };
  };
  const control = async (groups: string[]) =>
    assess(await trainOnCorpus(relabel(corpus, groups), CONTROL_TRAINING), groups);
  const [separate, merged] = [assess(sl, corpus.labels), assess(oel, groupOf)];

  const draws = [];
  const random = seededRandom(1);
  for (let draw = 0; draw < SHUFFLES; draw++) {
    const keyed = groupOf.map((group) => ({ group, key: random() })).sort((a, b) => a.key - b.key);
    draws.push(await control(keyed.map(({ group }) => group)));
  }
  const score = (runs: (typeof merged)[]): ModelScore => {
    const [umass, npmi, diversity] = [meanOf(runs, "umass"), meanOf(runs, "npmi"), meanOf(runs, "diversity")];
    const umassGain = separate.umass === 0 ? 0 : (100 * (umass - separate.umass)) / Math.abs(separate.umass);
    return { topics: runs[0].top.length, umass, npmi, diversity, umassGain, npmiGain: npmi - separate.npmi };
  };
  const single = await control(groupOf.map(() => "all"));

  const uses = tally(corpus.documentLabels.columns);
  const tags = similarityMatrix(separate.top, merged.top).map((cosines, tag) => ({
    tag: corpus.labels[tag],
    topic: groupOf[tag],
    documents: uses.get(tag) ?? 0,
    sl: separate.perTag[tag],
    oel: merged.perTag[tag],
    similarities: cosines.map((cosine) => Math.round(cosine * 1e4) / 1e4),
    bestMatch: oel.labels[cosines.indexOf(Math.max(...cosines))],
  }));
  return {
    models: { sl: score([separate]), oel: score([merged]), shuffled: score(draws), single: score([single]) },
    topics: oel.labels,
    tags,
    matched: tags.filter(({ topic, bestMatch }) => topic === bestMatch).length,
  };
}

function meanOf<Key extends string>(items: Record<Key, number>[], key: Key): number {
  return items.reduce((sum, item) => sum + item[key], 0) / Math.max(1, items.length);
}
