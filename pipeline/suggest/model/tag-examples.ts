import type { SparseRows } from "../../maths/sparse.js";
import { columnCounts } from "../../maths/tf-idf.js";

/** The loops here and in the trainer are written out for this many. */
export const FOLDS = 4;
export const BIAS_SCALE = 0.1;
const BASE_SCALE = 0.3;
const RELEVANCE_SCALE = 3.6;

/**
 * One tag's examples at a time, with only the features of the tag's own APIs. That leaves a rare tag a few entries of
 * each, and weights that stay in the processor's cache.
 */
export class TagExamples {
  /** The features, from 1. The nth has `FOLDS` places from `FOLDS * n`, one for each fold. */
  readonly kept: Int32Array;
  keptCount = 0;
  /** A row for each example, with each feature's first place for its column. */
  readonly rows: SparseRows;
  /** By place. Features that are typical of the tag are regularised less, as in Wang and Manning's NBSVM. */
  readonly scales: Float32Array;
  /** For each example and fold, its squared length under those scales. */
  readonly norms: Float64Array;
  /** By feature: its first place or 0, and how many of the tagged APIs have it. */
  private readonly places: Int32Array;
  private readonly featureCounts: Int32Array;
  /** How many of the tag's APIs have each kept feature, in all and by place. */
  private readonly totals: Int32Array;
  private readonly inFold: Int32Array;
  private readonly logs: Float32Array;

  constructor(
    private readonly features: SparseRows,
    featureCount: number,
    private readonly taggedCount: number,
  ) {
    const { starts, columns } = features;
    const entries = columns.length + 1;
    this.kept = new Int32Array(featureCount + 1);
    this.rows = { starts: starts.slice(), columns: new Int32Array(entries), values: new Float32Array(entries) };
    this.scales = new Float32Array(FOLDS * (featureCount + 1));
    this.norms = new Float64Array(FOLDS * starts.length);
    this.places = new Int32Array(featureCount);
    this.featureCounts = columnCounts(features, featureCount);
    this.totals = new Int32Array(featureCount + 1);
    this.inFold = new Int32Array(this.scales.length);
    this.logs = Float32Array.from(starts, (_, count) => Math.log1p(count));
  }

  /** The tag's own APIs come first. */
  load(apis: number[], positiveCount: number): void {
    this.keepFeatures(apis, positiveCount);
    this.scaleByRelevance(positiveCount);
    for (let example = 0; example < apis.length; example++) this.copyExample(example, apis[example]);
  }

  private keepFeatures(apis: number[], positiveCount: number): void {
    const { places, kept, inFold, totals } = this;
    const { starts, columns } = this.features;
    for (let feature = 1; feature <= this.keptCount; feature++) places[kept[feature]] = 0;
    let count = 0;
    for (let example = 0; example < positiveCount; example++) {
      for (let at = starts[apis[example]], end = starts[apis[example] + 1]; at < end; at++) {
        const feature = columns[at];
        if (places[feature] === 0) {
          kept[++count] = feature;
          places[feature] = FOLDS * count;
          totals[count] = 0;
        }
        totals[places[feature] >> 2]++;
        inFold[places[feature] + (example % FOLDS)]++;
      }
    }
    this.keptCount = count;
  }

  private scaleByRelevance(positiveCount: number): void {
    const { inFold, totals, kept, scales, featureCounts, logs, keptCount } = this;
    // The folds are taken to be of one size, so that most features have one scale in all that see them.
    const seen = positiveCount - Math.floor(positiveCount / FOLDS);
    const logOthers = Math.log(Math.max(1, this.taggedCount - positiveCount) / seen);
    for (let feature = 1; feature <= keptCount; feature++) {
      const total = totals[feature];
      const logRest = logOthers - logs[featureCounts[kept[feature]] - total];
      let last = 0;
      let scale = 0;
      for (let place = FOLDS * feature; place < FOLDS * (feature + 1); place++) {
        const both = total - inFold[place];
        if (both !== 0 && both !== last) {
          // The log of its rate among the tag's APIs over its rate among the others.
          const logRatio = Math.max(0, logs[both - 1] + logRest);
          scale = BASE_SCALE + RELEVANCE_SCALE * Math.sqrt((both / seen) * logRatio);
          last = both;
        }
        scales[place] = both === 0 ? 0 : scale;
        inFold[place] = 0;
      }
    }
  }

  private copyExample(example: number, api: number): void {
    const { places, scales, norms, features } = this;
    const { starts, columns, values } = this.rows;
    let end = starts[example];
    for (let at = features.starts[api], last = features.starts[api + 1]; at < last; at++) {
      // Writing every entry, and keeping only those with a place, spares a branch that cannot be predicted.
      const place = places[features.columns[at]];
      columns[end] = place;
      values[end] = features.values[at];
      end += -place >>> 31;
    }
    starts[example + 1] = end;
    let a = BIAS_SCALE;
    let b = BIAS_SCALE;
    let c = BIAS_SCALE;
    let d = BIAS_SCALE;
    for (let at = starts[example]; at < end; at++) {
      const place = columns[at];
      const square = values[at] * values[at];
      a += square * scales[place];
      b += square * scales[place + 1];
      c += square * scales[place + 2];
      d += square * scales[place + 3];
    }
    norms[FOLDS * example] = a;
    norms[FOLDS * example + 1] = b;
    norms[FOLDS * example + 2] = c;
    norms[FOLDS * example + 3] = d;
  }
}
