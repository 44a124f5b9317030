import type { RowWriter, SparseRows } from "../../maths/sparse.js";
import { BIAS_SCALE, FOLDS, TagExamples } from "./tag-examples.js";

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
const SWEEPS = 2;
/** A smaller loss is not worth a step. */
const TOLERANCE = 0.1;
const SMALLEST_WEIGHT = 0.08;
/** A stride longer than any list, and prime, so that it visits every position once. */
const STRIDE = 2_654_435_761;

/**
 * Fits linear support vector machines by dual coordinate descent (Hsieh et al., 2008).
 *
 * A tag gets one machine for each fold of its examples, which never sees that fold. Their weights lie side by side,
 * so one pass over an API's features serves them all, and cross-validation costs little more than one fit.
 */
export class ClassifierTrainer {
  private readonly examples: TagExamples;
  private readonly weights: Float32Array;
  /** For each example and fold. */
  private readonly duals: Float64Array;
  private readonly biases = new Float64Array(FOLDS);
  private readonly margins = new Float64Array(FOLDS);
  private readonly steps = new Float64Array(FOLDS);

  constructor(features: SparseRows, featureCount: number, taggedCount: number) {
    this.examples = new TagExamples(features, featureCount, taggedCount);
    this.weights = new Float32Array(this.examples.scales.length);
    this.duals = new Float64Array(this.examples.norms.length);
  }

  /**
   * Writes the machines' mean weights as one row, and returns their mean bias. The row of `heldOut` gets each example's
   * margin from the machine that never saw it.
   */
  fit({ positives, negatives, refused }: Examples, output: RowWriter, heldOut: RowWriter): number {
    const apis = positives.length ? positives.concat(refused, negatives) : [];
    this.examples.load(apis, positives.length);
    this.descend(apis.length, positives.length, positives.length + refused.length);
    for (let example = 0; example < apis.length; example++) heldOut.add(apis[example], this.heldOutMargin(example));
    heldOut.endRow();
    this.moveWeights(output);
    const { biases } = this;
    return (biases[0] + biases[1] + biases[2] + biases[3]) / FOLDS;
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
    const { margins, biases, duals, steps } = this;
    const { norms } = this.examples;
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
    const { starts, columns, values } = this.examples.rows;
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
    const { weights, steps } = this;
    const { scales } = this.examples;
    const { starts, columns, values } = this.examples.rows;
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
    const { starts, columns, values } = this.examples.rows;
    const fold = example % FOLDS;
    let margin = this.biases[fold];
    for (let at = starts[example], end = starts[example + 1]; at < end; at++)
      margin += weights[columns[at] + fold] * values[at];
    return margin;
  }

  /** Leaves the weights at zero. */
  private moveWeights(output: RowWriter): void {
    const { weights } = this;
    const { kept, keptCount } = this.examples;
    for (let feature = 1, place = FOLDS; feature <= keptCount; feature++, place += FOLDS) {
      const mean = (weights[place] + weights[place + 1] + weights[place + 2] + weights[place + 3]) / FOLDS;
      if (Math.abs(mean) >= SMALLEST_WEIGHT) output.add(kept[feature], mean);
    }
    output.endRow();
    weights.fill(0, 0, FOLDS * (keptCount + 1));
  }
}
