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
const SWEEPS = 4;
const SMALLEST_WEIGHT = 0.02;

/**
 * Fits one linear support vector machine a tag, by dual coordinate descent (Hsieh et al., 2008). Features that are
 * typical of the tag are regularised less, as in Wang and Manning's NBSVM.
 */
export class ClassifierTrainer {
  private readonly weights: Float32Array;
  private readonly scales: Float32Array;
  private readonly inPositives: Accumulator;

  constructor(
    private readonly features: SparseRows,
    /** By feature, how many of the `exampleCount` training APIs have it. */
    private readonly featureCounts: Int32Array,
    private readonly exampleCount: number,
  ) {
    this.weights = new Float32Array(featureCounts.length);
    this.scales = new Float32Array(featureCounts.length).fill(BASE_SCALE);
    this.inPositives = new Accumulator(featureCounts.length);
  }

  /** Writes the weights as one row and returns the bias. */
  fit({ positives, negatives, refused }: Examples, output: RowWriter): number {
    const apis = positives.length ? [...positives, ...refused, ...negatives] : [];
    this.scaleByRelevance(positives);
    const { bias, duals } = this.descend(apis, positives.length, positives.length + refused.length);
    const { starts, columns } = this.features;
    apis.forEach((api, example) => {
      if (duals[example] < 0) return;
      for (let entry = starts[api]; entry < starts[api + 1]; entry++) {
        const weight = this.weights[columns[entry]];
        if (Math.abs(weight) >= SMALLEST_WEIGHT) output.add(columns[entry], weight);
        this.weights[columns[entry]] = 0;
      }
    });
    output.endRow();
    for (const feature of this.inPositives.touched) this.scales[feature] = BASE_SCALE;
    this.inPositives.clear();
    return bias;
  }

  private scaleByRelevance(positives: number[]): void {
    const { starts, columns } = this.features;
    for (const api of positives) {
      for (let entry = starts[api]; entry < starts[api + 1]; entry++) this.inPositives.add(columns[entry], 1);
    }
    const share = positives.length / this.exampleCount;
    const others = Math.max(1, this.exampleCount - positives.length);
    for (const feature of this.inPositives.touched) {
      const both = this.inPositives.values[feature];
      const rateWithout = (this.featureCounts[feature] - both + 1 - share) / others;
      const logRatio = Math.log((both + share) / positives.length / rateWithout);
      if (rateWithout > 0 && logRatio > 0)
        this.scales[feature] += 3.6 * Math.sqrt((both / positives.length) * logRatio);
    }
  }

  /** A dual stays -1 while its example has never moved the weights. */
  private descend(apis: number[], positiveCount: number, statedCount: number): { bias: number; duals: Float64Array } {
    const { weights, scales } = this;
    const { starts, columns, values } = this.features;
    const duals = new Float64Array(apis.length).fill(-1);
    const norms = new Float64Array(apis.length);
    let bias = START_BIAS;
    let active = interleaved(apis.length);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const nearMargin: number[] = [];
      for (const example of active) {
        const [from, to] = [starts[apis[example]], starts[apis[example] + 1]];
        let margin = bias;
        for (let entry = from; entry < to; entry++) margin += weights[columns[entry]] * values[entry];
        const sign = example < positiveCount ? 1 : -1;
        const slack = example < statedCount ? STATED_SLACK : SILENT_SLACK;
        const dual = Math.max(0, duals[example]);
        const gradient = sign * margin - 1 + slack * dual;
        if (dual > 0 || gradient < 0.1) nearMargin.push(example);
        if (dual === 0 && gradient >= 0) continue;
        if (duals[example] < 0) {
          for (let entry = from; entry < to; entry++) norms[example] += values[entry] ** 2 * scales[columns[entry]];
        }
        duals[example] = Math.max(0, dual - gradient / (norms[example] + slack + BIAS_SCALE));
        const step = sign * (duals[example] - dual);
        bias += step * BIAS_SCALE;
        for (let entry = from; entry < to; entry++) {
          weights[columns[entry]] += step * values[entry] * scales[columns[entry]];
        }
      }
      if (sweep > 0) active = nearMargin;
    }
    return { bias, duals };
  }
}

/** A stride longer than any list, and prime, so that it visits every position once. */
const STRIDE = 2_654_435_761;

/** The numbers below `count` in a fixed, scattered order: descent is slow when like examples come together. */
function interleaved(count: number): number[] {
  const order: number[] = [];
  for (let step = 0, position = 0; step < count; step++, position = (position + STRIDE) % count) order.push(position);
  return order;
}
