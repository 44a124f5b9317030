import { expect, test } from "vitest";
import { fitLogistic, logit, sigmoid } from "../../pipeline/maths/logistic-regression.js";

test("with no examples the weights are the prior's", () => {
  expect([...fitLogistic([], { means: [-2, 1], spreads: [1, 1] })]).toEqual([-2, 1]);
});

test("under a flat prior, a two-by-two table gives its log odds ratio", () => {
  const cell = (value, positive, weight) => ({ features: [1, value], positive, weight });
  const table = [cell(0, true, 10), cell(0, false, 40), cell(1, true, 30), cell(1, false, 10)];
  const [intercept, slope] = fitLogistic(table, { means: [0, 0], spreads: [1e4, 1e4] });
  expect(intercept).toBeCloseTo(logit(0.2), 5);
  expect(slope).toBeCloseTo(Math.log(12), 5);
});

test("examples that contradict a confident prior still reach the point where the gradient is zero", () => {
  const [weight] = fitLogistic([{ features: [1], positive: false, weight: 100 }], { means: [20], spreads: [3] });
  expect(100 * sigmoid(weight) + (weight - 20) / 9).toBeCloseTo(0, 4);
});
