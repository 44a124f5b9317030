import { groupBy } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, type SparseRows, type SparseVector, transpose, valueAt } from "../../maths/sparse.js";
import { START_BIAS, STATED_SLACK } from "./classifier.js";
import type { TagModels } from "./tag-models.js";
import { apisByTag, type Tagging } from "./tagging.js";

/** A standing verdict on one of an API's tags. */
export interface Lesson {
  api: number;
  tag: number;
  accepted: boolean;
  /** Whether the API came with the tag. */
  imported: boolean;
}

/** A tagging as the suggester takes it. Its tags are renumbered, so that those that are trained on come first. */
export interface Course {
  /** By tag, its number as it was given. */
  positions: number[];
  current: Tagging;
  /** Without the lessons, and with only the tags that are then in use. */
  trained: Tagging;
  lessons: Lesson[];
}

/** The lessons that wait for training are fewer than one in so many examples. */
const EXAMPLES_PER_LESSON = 16;

/**
 * Sets the newest verdicts aside as lessons, so that few decisions change what is trained on. How many depends only on
 * their count, so a warm process and a fresh one suggest the same. `verdicts` are oldest first.
 */
export function planCourse({ labels, tags, rejected }: Tagging, verdicts: Lesson[], importedApis: number): Course {
  // A large catalogue costs time to go through even while few of its APIs are examples.
  const size = Math.max(importedApis + verdicts.length, tags.length / 4);
  const step = 2 ** Math.floor(Math.log2(Math.max(1, size / EXAMPLES_PER_LESSON)));
  const lessons = verdicts.slice(verdicts.length - (verdicts.length % step));
  const [trainedTags, trainedRejected] = [[...tags], [...rejected]];
  for (const { api, tag, imported } of lessons) {
    trainedTags[api] = [...trainedTags[api].filter((other) => other !== tag), ...(imported ? [tag] : [])];
    trainedRejected[api] = trainedRejected[api].filter((other) => other !== tag);
  }
  const apisOf = apisByTag(trainedTags, labels.length);
  const used = [...labels.keys()].filter((tag) => apisOf[tag].length > 0);
  const positions = [...used, ...[...labels.keys()].filter((tag) => apisOf[tag].length === 0)];
  const numbers = new Int32Array(labels.length);
  for (const [number, tag] of positions.entries()) numbers[tag] = number;
  const renumbered = (kept: string[][], ...byApi: number[][][]): Tagging => {
    const [tags, rejected] = byApi.map((lists) =>
      lists.map((list) =>
        list.length === 0
          ? list
          : list
              .map((tag) => numbers[tag])
              .filter((tag) => tag < kept.length)
              .sort((a, b) => a - b),
      ),
    );
    return { labels: kept, tags, rejected };
  };
  const current = renumbered(
    positions.map((tag) => labels[tag]),
    tags,
    rejected,
  );
  const areAllUsed = used.length === labels.length;
  return {
    positions,
    current,
    trained:
      areAllUsed && lessons.length === 0
        ? current
        : renumbered(areAllUsed ? current.labels : current.labels.slice(0, used.length), trainedTags, trainedRejected),
    lessons: lessons.map((lesson) => ({ ...lesson, tag: numbers[lesson.tag] })),
  };
}

/**
 * Feature by tag: what to add to the weights for the lessons. Each lesson takes the step that training would first
 * take for it (the passive-aggressive update), which costs microseconds where training costs seconds.
 */
export function correctionsFor(
  lessons: readonly Lesson[],
  featuresOf: (api: number) => SparseVector,
  { weights, biases }: TagModels,
  tagCount: number,
): SparseRows {
  const featureCount = weights.starts.length - 1;
  const byTag = groupBy(lessons, ({ tag }) => tag);
  const change = new Accumulator(featureCount);
  const writer = new RowWriter();
  for (let tag = 0; tag < tagCount; tag++) {
    for (const { api, accepted } of byTag.get(tag) ?? []) {
      const { columns, values } = featuresOf(api);
      const margin = columns.reduce(
        (sum, feature, entry) => sum + values[entry] * (valueAt(weights, feature, tag) + change.values[feature]),
        biases[tag] ?? START_BIAS,
      );
      const sign = accepted ? 1 : -1;
      const step = (sign * Math.max(0, 1 - sign * margin)) / (1 + STATED_SLACK);
      for (let entry = 0; entry < columns.length; entry++) change.add(columns[entry], step * values[entry]);
    }
    change.moveTo(writer);
  }
  return transpose(writer.finish(), featureCount);
}
