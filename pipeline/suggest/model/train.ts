import { evenSample } from "../../collections.js";
import { pickRows } from "../../maths/dense.js";
import { RowWriter, type SparseRows } from "../../maths/sparse.js";
import type { Senses } from "../senses.js";
import { buildFeatureSpace, type FeatureSpace } from "../text/features.js";
import type { TextIndex } from "../text/text-index.js";
import { fitSenseModel } from "./sense-model.js";
import { signalsOf } from "./signal-list.js";
import { type ReadText, SignalReader, type TagReading } from "./signals.js";
import { fitStack, probabilityOf, type Stack, type StackExamples } from "./stack.js";
import { fitTagModels, type TagModels } from "./tag-models.js";
import type { Tagging } from "./tagging.js";

/** Plain data, nearly all of it typed arrays, so that a cached model loads at once. */
export interface SuggestionModel extends TagModels {
  space: FeatureSpace;
  stack: Stack;
  /** API by tag, for the APIs that the stack was fitted on. An audit would otherwise read them all again. */
  heldOutScores: SparseRows;
}

export const CANDIDATES = 12;
const MOST_PATTERN_TEXTS = 30_000;
const MOST_STACK_APIS = 2400;

interface TrainingExtras {
  senses?: Senses;
  /** False leaves `heldOutScores` empty, for a model that is asked only about new texts. */
  keepsScores?: boolean;
}

export function trainModel(
  index: TextIndex,
  tagging: Tagging,
  { senses, keepsScores = true }: TrainingExtras = {},
): SuggestionModel {
  const { labels, tags, rejected } = tagging;
  const isTaught = (api: number) => tags[api].length + rejected[api].length > 0;
  const space = buildFeatureSpace(evenSample([...tags.keys()].filter(isTaught), MOST_PATTERN_TEXTS), index);
  const reader = new SignalReader(index, space, tagging);
  const tagged = [...tags.keys()].filter((api) => tags[api].length > 0);
  const sampled = new Set(evenSample(tagged, MOST_STACK_APIS));
  const sample = new Map<number, ReadText>();
  const features = new RowWriter();
  const mentioned = tags.map((_, api) => {
    const read = isTaught(api) ? reader.readText(index.wordsAt(api), api) : undefined;
    if (read) features.addRow(read.features);
    else features.endRow();
    if (read && sampled.has(api)) sample.set(api, read);
    return read ? [...read.mentions.keys()] : [];
  });
  const set = { features: features.finish(), featureCount: space.rarity.length, mentioned };
  const models = fitTagModels(index, tagging, set);
  if (senses && tagged.length) models.senses = fitSenseModel(senses, tagging);
  const priors = signalsOf(models).map(({ prior }) => prior);

  const signals = new Float32Array(sample.size * CANDIDATES * priors.length);
  const examples: StackExamples = { signals, tags: [], positive: [] };
  const readings = new Map<number, TagReading>();
  for (const [api, text] of sample) {
    const sense = senses && pickRows(senses.apis, [api]);
    const self = { api, tags: tags[api] };
    const reading = reader.read({ text, sense, models, count: CANDIDATES, self, also: keepsScores ? tags[api] : [] });
    if (keepsScores) readings.set(api, reading);
    reading.candidates.slice(0, reading.foundCount).forEach((tag, row) => {
      const positive = tags[api].includes(tag);
      // A tag that no other API has is a candidate only because this one has it, or is not in use at all.
      if (models.uses[tag] === Number(positive)) return;
      const values = reading.signals.subarray(row * priors.length, (row + 1) * priors.length);
      signals.set(values, examples.tags.length * priors.length);
      examples.tags.push(tag);
      examples.positive.push(positive);
    });
  }
  const stack = fitStack(examples, priors, labels.length);
  const scores = new RowWriter();
  for (const api of tags.keys()) {
    const reading = readings.get(api);
    reading?.candidates.forEach((tag, row) => void scores.add(tag, probabilityOf(stack, reading.signals, row, tag)));
    scores.endRow();
  }
  return { ...models, space, stack, heldOutScores: scores.finish() };
}
