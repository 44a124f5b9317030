import { tally } from "../collections.js";
import { CORPUS_INPUTS, writeModel } from "../graphs/topics.js";
import { tl } from "../rdf/vocabulary.js";
import { count, number } from "../text/count.js";
import type { LeftOutReason } from "../topics/preprocess.js";
import type { TrainingSet } from "../trained/topic-models.js";
import type { Stage } from "./runner/stage.js";

const WORDS_KEPT = 20;
const EXAMPLE_WORDS = 4;

const stage: Stage = {
  name: "tag-topics",
  title: "Training a topic for each tag",
  when: "run",
  ...CORPUS_INPUTS,
  writes: { "tag-topics": "public", "tag-topic-words": "public", "left-out": "owner" },
  async compute(context) {
    const { readTagModel, readTrainingSet } = await import("../trained/topic-models.js");
    const { summariseTopics } = await import("../topics/summary.js");
    const training = await readTrainingSet(context.graphs);
    for (const line of describe(training)) context.note(line);
    for (const { api, reason } of training.leftOut) context.output("left-out").text(api, tl("leftOutBecause"), reason);
    if (training.apis.length === 0) return;

    const model = await readTagModel(context.graphs);
    const uses = tally(training.corpus.documentLabels.columns);
    const topics = summariseTopics(model, training.corpus, WORDS_KEPT).map((summary, tag) => ({
      ...summary,
      concept: model.labels[tag],
      tags: [model.labels[tag]],
      apis: uses.get(tag) ?? 0,
      typicalApis: summary.typicalDocuments.map((document) => training.apis[document]),
    }));
    writeModel(context, "sl", model, topics);
  },
};

function describe({ apis, leftOut, filter, commonWords, rareWords, rareTags }: TrainingSet): string[] {
  const reasons: Record<LeftOutReason, string> = {
    "no-description": "with no description",
    "short-description": `described in under ${filter.minWords} words`,
    "no-tags": "with no tag",
    "rare-tags": "with only rare tags",
    "no-words": "with only common or rare words",
  };
  const causes = [...tally(leftOut.map(({ reason }) => reason))].map(
    ([reason, size]) => `${number(size)} ${reasons[reason]}`,
  );
  const some = `${count(leftOut.length, "API")} (${causes.join(", ")})`;
  if (apis.length === 0)
    return leftOut.length ? [`No topics: they need described, tagged APIs, and all were left out: ${some}`] : [];
  const parts = [
    leftOut.length && some,
    rareTags && `${count(rareTags, "tag")} on under ${count(filter.minApisPerTag, "API")}`,
    rareWords && `${count(rareWords, "word")} in under ${count(filter.minApisPerWord, "API")}`,
    commonWords.length &&
      `${count(commonWords.length, "common word")} (${commonWords.slice(0, EXAMPLE_WORDS).join(", ")})`,
  ].filter(Boolean);
  const leftOutLines = parts.map((part) => `  left out of training: ${part}`);
  return [
    `Topics were trained on ${count(apis.length, "API")}${leftOut.length ? ", and inferred for the others" : ""}`,
    ...leftOutLines,
  ];
}

export default stage;
