import { groupBy } from "../collections.js";
import { CORPUS_INPUTS, readTopicNames, shareWriter, writeModel } from "../graphs/topics.js";
import type { TopicShare } from "../topics/model.js";
import type { Stage } from "./runner/stage.js";

/** Enough to rank a topic's words by how distinctive they are, too. */
const WORDS_KEPT = 50;

const stage: Stage = {
  name: "topics",
  title: "Training the merged topics",
  when: "run",
  reads: [...CORPUS_INPUTS.reads, "ancestors"],
  settings: CORPUS_INPUTS.settings,
  writes: { topics: "public", "topic-words": "public", "topic-shares": "public" },
  async compute(context) {
    const { graphs, output } = context;
    if (!graphs.has("ancestors")) return;
    const { readMergedModel, readTagModel, readTrainingSet } = await import("../trained/topic-models.js");
    const { summariseTopics } = await import("../topics/summary.js");
    const { notableShares } = await import("../topics/model.js");
    const [{ corpus, apis, leftOut }, names] = await Promise.all([readTrainingSet(graphs), readTopicNames(graphs)]);
    const [tagModel, model] = await Promise.all([readTagModel(graphs), readMergedModel(graphs)]);

    const apiCounts = new Map<string, number>();
    const writeShares = shareWriter(output("topic-shares"), graphs.base);
    const record = (api: string, shares: TopicShare[]): void => {
      const notable = notableShares(shares);
      for (const { label } of notable) apiCounts.set(label, (apiCounts.get(label) ?? 0) + 1);
      writeShares(api, notable);
    };
    for (const [document, api] of apis.entries()) record(api, model.sharesOf(document));
    for (const { api, tokens, concepts } of leftOut) {
      record(
        api,
        model.infer(
          tokens,
          concepts.flatMap((concept) => names.get(concept) ?? []),
        ),
      );
    }

    const weightiestFirst = [...corpus.labels.keys()].sort((a, b) => tagModel.sizes[b] - tagModel.sizes[a]);
    const tagsOf = groupBy(
      weightiestFirst.map((tag) => corpus.labels[tag]),
      (tag) => names.get(tag),
    );
    const topics = summariseTopics(model, corpus, WORDS_KEPT).map((summary, topic) => {
      const concept = model.labels[topic];
      const typicalApis = summary.typicalDocuments.map((document) => apis[document]);
      return { ...summary, concept, tags: tagsOf.get(concept) ?? [], apis: apiCounts.get(concept) ?? 0, typicalApis };
    });
    writeModel(context, "oel", model, topics);
  },
};

export default stage;
