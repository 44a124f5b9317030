import type { RowWriter, SparseRows } from "../../maths/sparse.js";
import { columnCounts } from "../../maths/tf-idf.js";

/** The APIs that one tag is learnt from. */
export interface Examples {
  positives: number[];
  /** The APIs without the tag that are likeliest to be mistaken for having it. */
  negatives: number[];
  /** The APIs that a person refused it for. */
  refused: number[];
}

/** The margin of a text that has nothing in common with a tag. Starting here keeps the weights sparse. */
export const START_BIAS = -1;
/** 1 / 2C, the squared hinge loss's term on the diagonal. A stated example costs twice a silent one. */
export const STATED_SLACK = 0.8;
const SILENT_SLACK = 1.6;
const BIAS_SCALE = 0.1;
const BASE_SCALE = 0.3;
const RELEVANCE_SCALE = 3.6;
const SWEEPS = 2;
/** A smaller loss is not worth a step. */
const TOLERANCE = 0.1;
const SMALLEST_WEIGHT = 0.08;
/** The loops below are written out for this many. */
const FOLDS = 4;
/** A stride longer than any list, and prime, so that it visits every position once. */
const STRIDE = 2_654_435_761;

/**
 * Fits linear support vector machines by dual coordinate descent (Hsieh et al., 2008). Features that are typical of
 * the tag are regularised less, as in Wang and Manning's NBSVM.
 *
 * A tag gets one machine for each fold of its examples, which never sees that fold. Their weights lie side by side,
 * so one pass over an API's features serves them all, and cross-validation costs little more than one fit.
 *
 * Only the features of the tag's own APIs get a weight. The examples are copied without the others, which leaves a rare
 * tag a few entries of each, and weights that stay in the processor's cache.
 */
export class ClassifierTrainer {
  /** By feature, how many of the tagged APIs have it. */
  private readonly featureCounts: Int32Array;
  private readonly logs: Float32Array;
  /** By feature, the first of its `FOLDS` places in `weights` and `scales`, or 0. `kept` lists those that have places. */
  private readonly places: Int32Array;
  private readonly kept: Int32Array;
  private readonly totals: Int32Array;
  private readonly weights: Float32Array;
  private readonly scales: Float32Array;
  /** A row for each example, with places for columns. */
  private readonly rows: SparseRows;
  /** For each example and fold. */
  private readonly duals: Float64Array;
  private readonly norms: Float64Array;
  private readonly biases = new Float64Array(FOLDS);
  private readonly margins = new Float64Array(FOLDS);
  private readonly steps = new Float64Array(FOLDS);

  constructor(
    private readonly features: SparseRows,
    featureCount: number,
    private readonly taggedCount: number,
  ) {
    const { starts, columns } = features;
    this.featureCounts = columnCounts(features, featureCount);
    this.logs = Float32Array.from({ length: starts.length }, (_, count) => Math.log1p(count));
    this.places = new Int32Array(featureCount);
    this.kept = new Int32Array(featureCount + 1);
    this.totals = new Int32Array(featureCount + 1);
    this.weights = new Float32Array(FOLDS * (featureCount + 1));
    this.scales = new Float32Array(FOLDS * (featureCount + 1));
    const entries = columns.length + 1;
    this.rows = { starts: starts.slice(), columns: new Int32Array(entries), values: new Float32Array(entries) };
    this.duals = new Float64Array(FOLDS * starts.length);
    this.norms = new Float64Array(FOLDS * starts.length);
  }

  /**
   * Writes the machines' mean weights as one row, and returns their mean bias. The row of `heldOut` gets each example's
   * margin from the machine that never saw it.
   */
  fit({ positives, negatives, refused }: Examples, output: RowWriter, heldOut: RowWriter): number {
    const apis = positives.length ? positives.concat(refused, negatives) : [];
    const keptCount = this.keepFeatures(positives);
    this.scaleByRelevance(keptCount, positives.length);
    for (let example = 0; example < apis.length; example++) this.copyExample(example, apis[example]);
    this.descend(apis.length, positives.length, positives.length + refused.length);
    for (let example = 0; example < apis.length; example++) heldOut.add(apis[example], this.heldOutMargin(example));
    heldOut.endRow();
    this.moveWeights(keptCount, output);
    const { biases } = this;
    return (biases[0] + biases[1] + biases[2] + biases[3]) / FOLDS;
  }

  /** Returns how many there are. Each is counted in `totals`, and by fold in `weights`. */
  private keepFeatures(positives: number[]): number {
    const { places, kept, weights: inFold, totals } = this;
    const { starts, columns } = this.features;
    let count = 0;
    for (let example = 0; example < positives.length; example++) {
      for (let at = starts[positives[example]], end = starts[positives[example] + 1]; at < end; at++) {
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
    return count;
  }

  private scaleByRelevance(keptCount: number, positiveCount: number): void {
    const { weights: inFold, totals, kept, scales, featureCounts, logs } = this;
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

  /** The order is scattered, since descent is slow when like examples come together. */
  private descend(count: number, positiveCount: number, statedCount: number): void {
    const { duals } = this;
    duals.fill(0, 0, FOLDS * count);
    this.biases.fill(START_BIAS);
    const stride = STRIDE % count;
    for (let visit = 0, example = 0; visit < SWEEPS * count; visit++) {
      example = (example + stride) % count;
      // An example that moved nothing in the first sweep is left alone.
      const at = FOLDS * example;
      if (visit >= count && duals[at] + duals[at + 1] + duals[at + 2] + duals[at + 3] === 0) continue;
      this.readMargins(example);
      if (this.findSteps(example, example < positiveCount ? 1 : -1, example < statedCount)) this.move(example);
    }
  }

  /** Returns whether any machine takes one. */
  private findSteps(example: number, sign: number, isStated: boolean): boolean {
    const { margins, biases, duals, norms, steps } = this;
    const slack = isStated ? STATED_SLACK : SILENT_SLACK;
    let moves = false;
    for (let fold = 0, at = FOLDS * example; fold < FOLDS; fold++, at++) {
      const gradient = sign * (margins[fold] + biases[fold]) - 1 + slack * duals[at];
      steps[fold] = 0;
      if (fold === example % FOLDS || (duals[at] === 0 && gradient >= -TOLERANCE)) continue;
      const change = Math.max(-duals[at], -gradient / (norms[at] + slack));
      duals[at] += change;
      steps[fold] = sign * change;
      biases[fold] += sign * change * BIAS_SCALE;
      moves = true;
    }
    return moves;
  }

  private readMargins(example: number): void {
    const { weights, margins } = this;
    const { starts, columns, values } = this.rows;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = starts[example], end = starts[example + 1]; at < end; at++) {
      const place = columns[at];
      const value = values[at];
      a += weights[place] * value;
      b += weights[place + 1] * value;
      c += weights[place + 2] * value;
      d += weights[place + 3] * value;
    }
    margins[0] = a;
    margins[1] = b;
    margins[2] = c;
    margins[3] = d;
  }

  private move(example: number): void {
    const { weights, scales, steps } = this;
    const { starts, columns, values } = this.rows;
    const a = steps[0];
    const b = steps[1];
    const c = steps[2];
    const d = steps[3];
    for (let at = starts[example], end = starts[example + 1]; at < end; at++) {
      const place = columns[at];
      const value = values[at];
      weights[place] += a * value * scales[place];
      weights[place + 1] += b * value * scales[place + 1];
      weights[place + 2] += c * value * scales[place + 2];
      weights[place + 3] += d * value * scales[place + 3];
    }
  }

  private heldOutMargin(example: number): number {
    const { weights } = this;
    const { starts, columns, values } = this.rows;
    const fold = example % FOLDS;
    let margin = this.biases[fold];
    for (let at = starts[example], end = starts[example + 1]; at < end; at++)
      margin += weights[columns[at] + fold] * values[at];
    return margin;
  }

  /** Leaves no feature with a place or a weight. */
  private moveWeights(keptCount: number, output: RowWriter): void {
    const { weights, kept, places } = this;
    for (let feature = 1, place = FOLDS; feature <= keptCount; feature++, place += FOLDS) {
      const mean = (weights[place] + weights[place + 1] + weights[place + 2] + weights[place + 3]) / FOLDS;
      if (Math.abs(mean) >= SMALLEST_WEIGHT) output.add(kept[feature], mean);
      places[kept[feature]] = 0;
    }
    output.endRow();
    weights.fill(0, 0, FOLDS * (keptCount + 1));
  }
}
