import { RowWriter } from "../../maths/sparse.js";
import { evenSample } from "../sample.js";
import { buildFeatureSpace, type FeatureSpace } from "../text/features.js";
import type { TextIndex } from "../text/text-index.js";
import { type ApiText, apiWords } from "../text/words.js";
import { SIGNAL_COUNT } from "./signal-list.js";
import { type ReadText, SignalReader } from "./signals.js";
import { fitStack, type Stack, type StackExamples } from "./stack.js";
import { fitTagModels, type TagModels } from "./tag-models.js";
import type { Tagging } from "./tagging.js";

/** Plain data, nearly all of it typed arrays, so that a cached model loads at once. */
export interface SuggestionModel extends TagModels {
  space: FeatureSpace;
  stack: Stack;
}

export const CANDIDATES = 16;
const MOST_STACK_APIS = 3000;

export function trainModel(texts: readonly ApiText[], index: TextIndex, tagging: Tagging): SuggestionModel {
  const { labels, tags, rejected } = tagging;
  const space = buildFeatureSpace(texts, index);
  const reader = new SignalReader(index, space, tagging);
  const tagged = [...tags.keys()].filter((api) => tags[api].length > 0);
  const sampled = new Set(evenSample(tagged, MOST_STACK_APIS));
  const sample = new Map<number, ReadText>();
  const features = new RowWriter();
  const mentioned = texts.map((text, api) => {
    const read = reader.readText(apiWords(tags[api].length + rejected[api].length ? text : { description: "" }), api);
    features.addRow(read.features);
    if (sampled.has(api)) sample.set(api, read);
    return [...read.mentions.keys()];
  });
  const set = { features: features.finish(), featureCount: space.rarity.length, mentioned };
  const models = fitTagModels(index, tagging, set);

  const signals = new Float32Array(sample.size * CANDIDATES * SIGNAL_COUNT);
  const examples: StackExamples = { signals, tags: [], positive: [] };
  for (const [api, text] of sample) {
    const reading = reader.read({ text, models, count: CANDIDATES, self: { api, tags: tags[api] } });
    reading.candidates.forEach((tag, row) => {
      const positive = tags[api].includes(tag);
      // A tag that no other API has is a candidate only because this one has it, or is not in use at all.
      if (models.uses[tag] === Number(positive)) return;
      const values = reading.signals.subarray(row * SIGNAL_COUNT, (row + 1) * SIGNAL_COUNT);
      signals.set(values, examples.tags.length * SIGNAL_COUNT);
      examples.tags.push(tag);
      examples.positive.push(positive);
    });
  }
  return { ...models, space, stack: fitStack(examples, labels.length) };
}
