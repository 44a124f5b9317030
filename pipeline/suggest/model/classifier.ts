import { Accumulator, type RowWriter, type SparseRows } from "../../maths/sparse.js";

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
const TOLERANCE = 0.03;
const SMALLEST_WEIGHT = 0.012;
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
 */
export class ClassifierTrainer {
  private readonly weights: Float32Array;
  private readonly scales: Float32Array;
  /** By feature, how many of the tagged APIs have it. */
  private readonly featureCounts: Int32Array;
  private readonly used: Accumulator;
  private readonly margins = new Float64Array(FOLDS);

  constructor(
    private readonly features: SparseRows,
    featureCount: number,
    private readonly tagged: readonly number[],
  ) {
    const { starts, columns } = features;
    this.featureCounts = new Int32Array(featureCount);
    for (const api of tagged) for (let at = starts[api]; at < starts[api + 1]; at++) this.featureCounts[columns[at]]++;
    this.weights = new Float32Array(FOLDS * featureCount);
    this.scales = new Float32Array(FOLDS * featureCount).fill(BASE_SCALE);
    this.used = new Accumulator(featureCount);
  }

  /**
   * Writes the machines' mean weights as one row, and returns their mean bias. The row of `heldOut` gets each example's
   * margin from the machine that never saw it.
   */
  fit({ positives, negatives, refused }: Examples, output: RowWriter, heldOut: RowWriter): number {
    const { weights, scales, used } = this;
    const apis = positives.length ? positives.concat(refused, negatives) : [];
    this.scaleByRelevance(positives);
    const biases = this.descend(apis, positives.length, positives.length + refused.length);
    const { starts, columns, values } = this.features;
    for (let example = 0; example < apis.length; example++) {
      const fold = example % FOLDS;
      let margin = biases[fold];
      for (let at = starts[apis[example]], end = starts[apis[example] + 1]; at < end; at++) {
        margin += weights[FOLDS * columns[at] + fold] * values[at];
      }
      heldOut.add(apis[example], margin);
    }
    heldOut.endRow();
    const { touched } = used;
    for (let at = 0; at < touched.length; at++) {
      let sum = 0;
      for (let place = FOLDS * touched[at]; place < FOLDS * (touched[at] + 1); place++) {
        sum += weights[place];
        weights[place] = 0;
        scales[place] = BASE_SCALE;
      }
      if (Math.abs(sum) >= FOLDS * SMALLEST_WEIGHT) output.add(touched[at], sum / FOLDS);
    }
    output.endRow();
    used.clear();
    return biases.reduce((sum, bias) => sum + bias) / FOLDS;
  }

  private scaleByRelevance(positives: number[]): void {
    const { weights: inFold, used, scales } = this;
    const { starts, columns } = this.features;
    positives.forEach((api, example) => {
      for (let at = starts[api]; at < starts[api + 1]; at++) {
        used.add(columns[at], 1);
        inFold[FOLDS * columns[at] + (example % FOLDS)]++;
      }
    });
    const others = Math.max(1, this.tagged.length - positives.length);
    const { touched } = used;
    for (let fold = 0; fold < FOLDS; fold++) {
      const seen = positives.length - Math.ceil((positives.length - fold) / FOLDS);
      const share = seen / this.tagged.length;
      for (let at = 0; at < touched.length; at++) {
        const feature = touched[at];
        const both = used.values[feature] - inFold[FOLDS * feature + fold];
        inFold[FOLDS * feature + fold] = 0;
        if (both === 0) continue;
        const rateWithout = (this.featureCounts[feature] - used.values[feature] + 1 - share) / others;
        const ratio = (both + share) / seen / rateWithout;
        if (rateWithout > 0 && ratio > 1)
          scales[FOLDS * feature + fold] += RELEVANCE_SCALE * Math.sqrt((both / seen) * Math.log(ratio));
      }
    }
  }

  /** Returns the biases. The order is scattered, since descent is slow when like examples come together. */
  private descend(apis: number[], positiveCount: number, statedCount: number): Float64Array {
    const { margins } = this;
    const [duals, norms] = [new Float64Array(FOLDS * apis.length), new Float64Array(FOLDS * apis.length)];
    const biases = new Float64Array(FOLDS).fill(START_BIAS);
    const steps = new Float64Array(FOLDS);
    const settled = new Uint8Array(apis.length);
    const stride = STRIDE % apis.length;
    for (let visit = 0, example = 0; visit < SWEEPS * apis.length; visit++) {
      example = (example + stride) % apis.length;
      if (settled[example]) continue;
      const sign = example < positiveCount ? 1 : -1;
      const slack = example < statedCount ? STATED_SLACK : SILENT_SLACK;
      this.readMargins(apis[example]);
      let moves = false;
      for (let fold = 0, at = FOLDS * example; fold < FOLDS; fold++, at++) {
        const gradient = sign * (margins[fold] + biases[fold]) - 1 + slack * duals[at];
        steps[fold] = 0;
        if (fold === example % FOLDS || (duals[at] === 0 && gradient >= -TOLERANCE)) continue;
        if (norms[at] === 0) this.readNorms(apis[example], norms, FOLDS * example);
        const change = Math.max(-duals[at], -gradient / (norms[at] + slack));
        duals[at] += change;
        steps[fold] = sign * change;
        biases[fold] += sign * change * BIAS_SCALE;
        moves = true;
      }
      if (moves) this.move(apis[example], steps[0], steps[1], steps[2], steps[3]);
      else settled[example] = 1;
    }
    return biases;
  }

  private readMargins(api: number): void {
    const { weights, margins } = this;
    const { starts, columns, values } = this.features;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = starts[api], end = starts[api + 1]; at < end; at++) {
      const place = columns[at] << 2;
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

  /** Also notes the API's features, whose weights are about to move. */
  private readNorms(api: number, norms: Float64Array, first: number): void {
    const { starts, columns, values } = this.features;
    this.used.addRow(this.features, api, 0);
    for (let fold = 0; fold < FOLDS; fold++) {
      let norm = BIAS_SCALE;
      for (let at = starts[api], end = starts[api + 1]; at < end; at++) {
        norm += values[at] * values[at] * this.scales[FOLDS * columns[at] + fold];
      }
      norms[first + fold] = norm;
    }
  }

  private move(api: number, a: number, b: number, c: number, d: number): void {
    const { weights, scales } = this;
    const { starts, columns, values } = this.features;
    for (let at = starts[api], end = starts[api + 1]; at < end; at++) {
      const place = columns[at] << 2;
      const value = values[at];
      weights[place] += a * value * scales[place];
      weights[place + 1] += b * value * scales[place + 1];
      weights[place + 2] += c * value * scales[place + 2];
      weights[place + 3] += d * value * scales[place + 3];
    }
  }
}
