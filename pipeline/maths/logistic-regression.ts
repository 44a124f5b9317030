import { CholeskyDecomposition, Matrix } from "ml-matrix";

export interface LogisticExample {
  features: ArrayLike<number>;
  positive: boolean;
  /** How many observations it counts for. 1 when left out. */
  weight?: number;
}

/** An independent normal belief about each weight. */
export interface Prior {
  means: ArrayLike<number>;
  spreads: ArrayLike<number>;
}

const MAX_NEWTON_STEPS = 50;
const SMALLEST_STEP = 1e-6;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index] * right[index];
  return sum;
}

/** The most probable weights given the examples, by Newton's method. With no examples they are the prior's means. */
export function fitLogistic(examples: LogisticExample[], prior: Prior, start = prior.means): Float64Array {
  let weights = Float64Array.from(start);
  if (examples.length === 0) return weights;
  let loss = penalisedLoss(weights, examples, prior);
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const direction = newtonDirection(weights, examples, prior);
    const before = loss;
    // A full step can overshoot when the examples contradict a confident prior.
    for (let length = 1; length > SMALLEST_STEP && loss === before; length /= 2) {
      const moved = weights.map((weight, index) => weight - length * direction[index]);
      const movedLoss = penalisedLoss(moved, examples, prior);
      if (movedLoss < loss) [weights, loss] = [moved, movedLoss];
    }
    if (before - loss < 1e-9 * (1 + loss)) break;
  }
  return weights;
}

function penalisedLoss(weights: Float64Array, examples: LogisticExample[], { means, spreads }: Prior): number {
  let loss = weights.reduce((sum, weight, index) => sum + ((weight - means[index]) / spreads[index]) ** 2 / 2, 0);
  for (const { features, positive, weight = 1 } of examples) {
    const margin = dot(weights, features) * (positive ? 1 : -1);
    loss += weight * (Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin))));
  }
  return loss;
}

function newtonDirection(weights: Float64Array, examples: LogisticExample[], { means, spreads }: Prior): number[] {
  const size = weights.length;
  const gradient = weights.map((weight, index) => (weight - means[index]) / spreads[index] ** 2);
  const hessian = Array.from(weights, (_, index) =>
    new Float64Array(size).fill(spreads[index] ** -2, index, index + 1),
  );
  for (const { features, positive, weight = 1 } of examples) {
    const probability = sigmoid(dot(weights, features));
    for (let row = 0; row < size; row++) {
      if (features[row] === 0) continue;
      gradient[row] += weight * (probability - Number(positive)) * features[row];
      const curvature = weight * probability * (1 - probability) * features[row];
      for (let column = 0; column <= row; column++) hessian[row][column] += curvature * features[column];
    }
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) hessian[column][row] = hessian[row][column];
  }
  return new CholeskyDecomposition(new Matrix(hessian)).solve(Matrix.columnVector(gradient)).to1DArray();
}
