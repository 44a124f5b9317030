import { groupBy } from "../../collections.js";
import { Accumulator, RowWriter, type SparseRows, type SparseVector, transpose, valueAt } from "../../maths/sparse.js";
import { START_BIAS, STATED_SLACK } from "./classifier.js";
import type { TagModels } from "./tag-models.js";

/** A suggestion that was accepted or rejected after the model was trained. */
export interface Lesson {
  api: number;
  tag: number;
  accepted: boolean;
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
    for (const feature of change.touched) writer.add(feature, change.values[feature]);
    writer.endRow();
    change.clear();
  }
  return transpose(writer.finish(), featureCount);
}
