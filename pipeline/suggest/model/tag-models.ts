import { Accumulator } from "../../maths/accumulator.js";
import { keepLargest, RowWriter, rowOf, type SparseRows, transpose } from "../../maths/sparse.js";
import { sparseProfiles } from "../../text/word-profiles.js";
import type { TextIndex } from "../text/text-index.js";
import { ClassifierTrainer } from "./classifier.js";
import type { SenseModel } from "./sense-model.js";
import { apisByTag, type Tagging } from "./tagging.js";

/** All that is learnt about each tag. It also knows what each API added, so that none vouches for itself. */
export interface TagModels {
  /** Feature by tag. */
  weights: SparseRows;
  biases: Float64Array;
  /** API by tag: the margin from a classifier that never saw the API, where it was an example. */
  heldOutMargins: SparseRows;
  /** Word by tag: each tag's centroid, of unit length, and the length of the sum that it was scaled from. */
  profiles: SparseRows;
  profileLengths: Float32Array;
  /** Tag by tag: how many APIs have both. */
  companions: SparseRows;
  uses: Int32Array;
  /** How many tagged APIs mention the tag, and how many of those have it. */
  mentions: Int32Array;
  trueMentions: Int32Array;
  senses?: SenseModel;
}

export interface ReadCatalogue {
  /** API by feature. */
  features: SparseRows;
  featureCount: number;
  /** By API, the tags that it mentions. */
  mentioned: number[][];
}

const PROFILE_WORDS = 300;
/** A common word is in nearly every centroid. Cutting its row keeps a text's cost from growing with the number of tags. */
const TAGS_PER_WORD = 64;
const TAGS_PER_FEATURE = 32;
const MOST_COMPANIONS = 30;
/** Each API is a negative example for the tags nearest to it: as many as fit this budget, and never under the least. */
const NEGATIVES_BUDGET = 100_000;
const LEAST_NEGATIVE_TAGS = 20;

export function fitTagModels(index: TextIndex, tagging: Tagging, set: ReadCatalogue): TagModels {
  const { labels, tags, rejected } = tagging;
  const [positives, refused] = [apisByTag(tags, labels.length), apisByTag(rejected, labels.length)];
  const centroids = sparseProfiles(index.data.vectors, index.stems.length, positives, PROFILE_WORDS);
  const profiles = keepLargest(transpose(centroids, index.stems.length), TAGS_PER_WORD);
  const tagged = [...tags.keys()].filter((api) => tags[api].length > 0);

  const negatives = nearMisses(index, tagging, tagged, profiles);
  const [mentions, trueMentions] = [new Int32Array(labels.length), new Int32Array(labels.length)];
  for (const api of tagged) {
    for (const tag of set.mentioned[api]) {
      mentions[tag]++;
      if (tags[api].includes(tag)) trueMentions[tag]++;
    }
  }

  const trainer = new ClassifierTrainer(set.features, set.featureCount, tagged.length);
  const [weights, heldOut] = [new RowWriter(), new RowWriter()];
  const biases = Float64Array.from(positives, (apis, tag) =>
    trainer.fit({ positives: apis, negatives: negatives[tag], refused: refused[tag] }, weights, heldOut),
  );
  return {
    weights: keepLargest(transpose(weights.finish(), set.featureCount), TAGS_PER_FEATURE),
    biases,
    heldOutMargins: transpose(heldOut.finish(), tags.length),
    profiles,
    profileLengths: sumLengths(index, centroids, positives),
    companions: companionsOf(tags, positives),
    uses: Int32Array.from(positives, (apis) => apis.length),
    mentions,
    trueMentions,
  };
}

/** By tag, the APIs that lack it though their words are near its centroid. */
function nearMisses(index: TextIndex, { labels, tags, rejected }: Tagging, tagged: number[], profiles: SparseRows) {
  const negatives = labels.map((): number[] => []);
  const count = Math.max(LEAST_NEGATIVE_TAGS, Math.floor(NEGATIVES_BUDGET / tagged.length));
  const closeness = new Accumulator(labels.length);
  const addMisses = (api: number) => {
    closeness.addProduct(index.vectorAt(api), profiles);
    for (const tag of tags[api].concat(rejected[api])) closeness.values[tag] = 0;
    for (const tag of closeness.top(count)) if (closeness.values[tag] > 0) negatives[tag].push(api);
    closeness.clear();
  };
  tagged.forEach(addMisses);
  return negatives;
}

/** The length of a sum is the sum of its parts' lengths along it. */
function sumLengths(index: TextIndex, centroids: SparseRows, positives: number[][]): Float32Array {
  return Float32Array.from(positives, (apis, tag) =>
    index.cosines(rowOf(centroids, tag), apis).reduce((sum, cosine) => sum + cosine, 0),
  );
}

function companionsOf(tagsByApi: number[][], positives: number[][]): SparseRows {
  const together = new Accumulator(positives.length);
  const writer = new RowWriter();
  positives.forEach((apis, tag) => {
    for (const api of apis) for (const other of tagsByApi[api]) if (other !== tag) together.add(other, 1);
    for (const other of together.top(MOST_COMPANIONS)) writer.add(other, together.values[other]);
    writer.endRow();
    together.clear();
  });
  return writer.finish();
}
