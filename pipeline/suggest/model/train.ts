import { Accumulator, RowWriter } from "../../maths/sparse.js";
import { evenSample } from "../sample.js";
import { buildFeatureSpace, type FeatureSpace } from "../text/features.js";
import { mentionsIn } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import { type ApiText, apiWords } from "../text/words.js";
import { tagProfiles } from "./profiles.js";
import { SIGNAL_COUNT } from "./signal-list.js";
import { SignalReader } from "./signals.js";
import { fitStack, type Stack, type StackExamples } from "./stack.js";
import { fitTagModels, type TagModels, type TrainingSet } from "./tag-models.js";
import { apisByTag, type Tagging } from "./tagging.js";

/** Plain data, nearly all of it typed arrays, so that a cached model loads at once. */
export interface SuggestionModel {
  space: FeatureSpace;
  /** Fitted on every API: for new texts. */
  whole: TagModels;
  /** Each fitted without one fold: for the catalogue's own APIs, which would otherwise vouch for themselves. */
  folds: TagModels[];
  stack: Stack;
}

/** More folds make the held-out models more like the whole one. A small catalogue needs that, and can afford it. */
const FOLDS = { least: 3, most: 10, apis: 12_000 };
export const CANDIDATES = 16;
const MOST_STACK_APIS = 9000;
/** Each API is a negative example for the tags nearest to it: as many as fit this budget, and never under the least. */
const NEGATIVES_BUDGET = 600_000;
const LEAST_NEGATIVE_TAGS = 20;

/** By a hash, since the order of a catalogue's rows can have a period. */
export function foldOf(api: number, foldCount: number): number {
  return Math.floor(((Math.imul(api, 0x9e3779b1) >>> 0) / 2 ** 32) * foldCount);
}

export function trainModel(texts: readonly ApiText[], index: TextIndex, tagging: Tagging): SuggestionModel {
  const space = buildFeatureSpace(texts, index);
  const reader = new SignalReader(index, space, tagging);
  const set = trainingSet(texts, index, tagging, reader, space);
  const length = Math.max(FOLDS.least, Math.min(FOLDS.most, Math.floor(FOLDS.apis / texts.length)));
  const folds = Array.from({ length }, (_, fold) => fitTagModels(set, (api) => foldOf(api, length) !== fold));
  const stack = fitStack(heldOutSignals(texts, tagging, reader, folds), tagging.labels.length);
  return { space, whole: fitTagModels(set, () => true), folds, stack };
}

function trainingSet(
  texts: readonly ApiText[],
  index: TextIndex,
  { labels, tags, rejected }: Tagging,
  reader: SignalReader,
  space: FeatureSpace,
): TrainingSet {
  const { vectors } = index.data;
  const wordCount = index.stems.length;
  const refused = apisByTag(rejected, labels.length);
  const positives = apisByTag(tags, labels.length);
  const examples = positives.map((apis, tag) => ({
    positives: apis,
    negatives: [] as number[],
    refused: refused[tag],
  }));
  const mentioning = labels.map((): number[] => []);
  const profiles = tagProfiles(vectors, wordCount, positives);
  const closeness = new Accumulator(labels.length);
  const taggedCount = tags.filter((ofApi) => ofApi.length).length;
  const negativeTags = Math.max(LEAST_NEGATIVE_TAGS, Math.floor(NEGATIVES_BUDGET / taggedCount));
  const features = new RowWriter();
  texts.forEach((text, api) => {
    const words = apiWords(text);
    features.addRow(reader.featuresOf(words));
    if (tags[api].length === 0) return;
    for (const tag of mentionsIn(reader.labels, words).keys()) mentioning[tag].push(api);
    closeness.addProduct(index.vectorAt(api), profiles);
    const isSilent = (tag: number) => !tags[api].includes(tag) && !rejected[api].includes(tag);
    for (const tag of closeness.top(negativeTags, isSilent)) examples[tag].negatives.push(api);
    closeness.clear();
  });
  const featureCount = space.rarity.length;
  return { vectors, wordCount, features: features.finish(), featureCount, tagsByApi: tags, examples, mentioning };
}

function heldOutSignals(
  texts: readonly ApiText[],
  { labels, tags }: Tagging,
  reader: SignalReader,
  folds: TagModels[],
): StackExamples {
  const tagged = [...tags.keys()].filter((api) => tags[api].length > 0);
  const sample = evenSample(tagged, MOST_STACK_APIS);
  const uses = apisByTag(tags, labels.length).map((apis) => apis.length);
  const signals = new Float32Array(sample.length * CANDIDATES * SIGNAL_COUNT);
  const examples: StackExamples = { signals, tags: [], positive: [] };
  for (const self of sample) {
    const evidence = reader.read({
      words: apiWords(texts[self]),
      models: folds[foldOf(self, folds.length)],
      count: CANDIDATES,
      self,
    });
    evidence.candidates.forEach((tag, row) => {
      const positive = tags[self].includes(tag);
      // A tag that no other API has is a candidate only because this one has it, or is not in use at all.
      if (uses[tag] === Number(positive)) return;
      const values = evidence.signals.subarray(row * SIGNAL_COUNT, (row + 1) * SIGNAL_COUNT);
      signals.set(values, examples.tags.length * SIGNAL_COUNT);
      examples.tags.push(tag);
      examples.positive.push(positive);
    });
  }
  return examples;
}
