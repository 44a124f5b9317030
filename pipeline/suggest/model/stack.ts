import { seededRandom } from "../../collections.js";
import { PRIOR_INTERCEPT } from "./signal-list.js";

/**
 * Turns signals into a probability: a logistic model, plus one small hidden layer for their interplay, plus an offset for
 * each tag. It is fitted by log loss on held-out signals, which is what makes its scores probabilities.
 */
export interface Stack {
  /** The last is the intercept. */
  linear: Float64Array;
  /** For each unit, its input weights and then its intercept. */
  hidden: Float64Array;
  output: Float64Array;
  tagOffsets: Float64Array;
}

export interface StackExamples {
  signals: Float32Array;
  tags: number[];
  positive: boolean[];
}

const UNITS = 8;
const EPOCHS = 6;
const FIRST_RATE = 0.02;
/** A prime above the number of examples, so that an epoch visits each once, in a scattered order. */
const STRIDE = 104_729;
const activations = new Float64Array(UNITS);

export function probabilityOf(stack: Stack, signals: Float32Array, row: number, tag: number): number {
  const { linear, hidden, output, tagOffsets } = stack;
  const count = linear.length - 1;
  const start = row * count;
  let logOdds = linear[count] + (tag < tagOffsets.length ? tagOffsets[tag] : 0);
  for (let signal = 0; signal < count; signal++) logOdds += linear[signal] * signals[start + signal];
  // Four units at a time, whose sums do not wait for each other.
  for (let unit = 0, width = count + 1; unit < UNITS; unit += 4) {
    let at = unit * width;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let signal = 0; signal < width; signal++, at++) {
      const value = signal < count ? signals[start + signal] : 1;
      a += hidden[at] * value;
      b += hidden[at + width] * value;
      c += hidden[at + 2 * width] * value;
      d += hidden[at + 3 * width] * value;
    }
    activations[unit] = a;
    activations[unit + 1] = b;
    activations[unit + 2] = c;
    activations[unit + 3] = d;
  }
  for (let unit = 0; unit < UNITS; unit++) if (activations[unit] > 0) logOdds += output[unit] * activations[unit];
  return 1 / (1 + Math.exp(-logOdds));
}

/** Stochastic gradient descent from the prior weights. Few examples mean few steps, so a small catalogue stays near them. */
export function fitStack({ signals, tags, positive }: StackExamples, priors: number[], tagCount: number): Stack {
  const count = priors.length;
  const random = seededRandom(1);
  const stack = {
    linear: Float64Array.from([...priors, PRIOR_INTERCEPT]),
    hidden: Float64Array.from({ length: UNITS * (count + 1) }, () => 0.6 * (random() - 0.5)),
    output: new Float64Array(UNITS),
    tagOffsets: new Float64Array(tagCount),
  };
  const { linear, hidden, output, tagOffsets } = stack;
  const steps = EPOCHS * tags.length;
  for (let step = 0; step < steps; step++) {
    const row = (step * STRIDE) % tags.length;
    const start = row * count;
    const probability = probabilityOf(stack, signals, row, tags[row]);
    const change = FIRST_RATE * (1 - step / steps) * (Number(positive[row]) - probability);
    tagOffsets[tags[row]] += change;
    linear[count] += change;
    for (let signal = 0; signal < count; signal++) linear[signal] += change * signals[start + signal];
    for (let unit = 0; unit < UNITS; unit++) {
      if (activations[unit] <= 0) continue;
      const unitChange = change * output[unit];
      output[unit] += change * activations[unit];
      hidden[unit * (count + 1) + count] += unitChange;
      for (let signal = 0; signal < count; signal++) {
        hidden[unit * (count + 1) + signal] += unitChange * signals[start + signal];
      }
    }
  }
  return stack;
}
