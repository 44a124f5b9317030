import { keepLargest, RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import { ClassifierTrainer, type Examples } from "./classifier.js";
import { tagCompanions, tagCues, tagProfiles } from "./profiles.js";

/** All that is learnt about each tag from one set of APIs. */
export interface TagModels {
  /** Feature by tag. */
  weights: SparseRows;
  biases: Float32Array;
  profiles: SparseRows;
  cues: SparseRows;
  companions: SparseRows;
  uses: Int32Array;
  /** How often an API that mentions the tag has it. */
  mentionPrecision: Float32Array;
  /** How often an API that has the tag mentions it. */
  mentionRecall: Float32Array;
}

export interface TrainingSet {
  /** API by word. */
  vectors: SparseRows;
  wordCount: number;
  /** API by feature. */
  features: SparseRows;
  featureCount: number;
  tagsByApi: number[][];
  /** By tag. */
  examples: Examples[];
  /** By tag, the tagged APIs that mention it. */
  mentioning: number[][];
}

const TAGS_PER_FEATURE = 96;

export function fitTagModels(set: TrainingSet, includes: (api: number) => boolean): TagModels {
  const { features, featureCount, tagsByApi } = set;
  const featureCounts = new Int32Array(featureCount);
  const featureMass = new Float64Array(featureCount);
  let exampleCount = 0;
  tagsByApi.forEach((tags, api) => {
    if (!tags.length || !includes(api)) return;
    exampleCount++;
    for (let entry = features.starts[api]; entry < features.starts[api + 1]; entry++) {
      featureCounts[features.columns[entry]]++;
      featureMass[features.columns[entry]] += features.values[entry];
    }
  });

  const positives = set.examples.map((examples) => examples.positives.filter(includes));
  const trainer = new ClassifierTrainer(features, featureCounts, exampleCount);
  const weights = new RowWriter();
  const biases = Float32Array.from(set.examples, ({ negatives, refused }, tag) =>
    trainer.fit(
      { positives: positives[tag], negatives: negatives.filter(includes), refused: refused.filter(includes) },
      weights,
    ),
  );

  const mentioning = set.mentioning.map((apis) => apis.filter(includes));
  const hits = mentioning.map((apis, tag) => apis.filter((api) => tagsByApi[api].includes(tag)).length);
  return {
    weights: keepLargest(transpose(weights.finish(), featureCount), TAGS_PER_FEATURE),
    biases,
    profiles: tagProfiles(set.vectors, set.wordCount, positives),
    cues: tagCues(features, featureMass, positives),
    companions: tagCompanions(tagsByApi, positives),
    uses: Int32Array.from(positives, (apis) => apis.length),
    mentionPrecision: Float32Array.from(hits, (count, tag) => (count + 0.3) / (mentioning[tag].length + 1)),
    mentionRecall: Float32Array.from(hits, (count, tag) => (count + 0.5) / (positives[tag].length + 1)),
  };
}
