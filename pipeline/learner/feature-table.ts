import { obtain } from "../collections.js";
import { dot, fitLogistic, sigmoid } from "../maths/logistic-regression.js";
import { type Ontology, type Pair, pairKey } from "./ontology.js";
import type { EvidenceSource, Signal } from "./signal.js";

export interface FeatureRow extends Pair {
  /** One value for each signal of the table. */
  features: ArrayLike<number>;
}

/** Candidate pairs as numbers. Intercepts are signals too, with no meaning to show. */
export interface FeatureTable {
  signals: Signal[];
  rows: FeatureRow[];
}

const INTERCEPT_SPREAD = 0.5;

/** One row for each pair that any source offers. */
export function joinSources(sources: EvidenceSource[]): FeatureTable {
  const intercepts = sources.map(({ name, intercept, interceptSpread = INTERCEPT_SPREAD }) => ({
    name,
    meaning: "",
    priorWeight: intercept,
    priorSpread: interceptSpread,
  }));
  const signals = [...intercepts, ...sources.flatMap((source) => source.signals)];
  const columns = new Map(signals.map(({ name }, column) => [name, column]));
  const rows = new Map<string, Pair & { features: Float64Array }>();
  for (const [position, source] of sources.entries()) {
    for (const { child, parent, values } of source.pairs) {
      const { features } = obtain(rows, pairKey({ child, parent }), () => ({
        child,
        parent,
        features: new Float64Array(signals.length).fill(1, position, position + 1),
      }));
      for (const name in values) features[columns.get(name) as number] = values[name];
    }
  }
  return { signals, rows: [...rows.values()] };
}

/** The signals' weights, moved from their priors by the decisions on the table's pairs. */
export function fitWeights({ signals, rows }: FeatureTable, { accepted = [], rejected }: Ontology): Float64Array {
  const verdicts = new Map<string, Map<string, boolean>>();
  for (const { child, parent } of rejected) obtain(verdicts, child, () => new Map()).set(parent, false);
  for (const { child, parent } of accepted) obtain(verdicts, child, () => new Map()).set(parent, true);
  const examples = rows.flatMap(({ child, parent, features }) => {
    const positive = verdicts.get(child)?.get(parent);
    return positive === undefined ? [] : [{ features, positive }];
  });
  return fitLogistic(examples, {
    means: signals.map(({ priorWeight }) => priorWeight),
    spreads: signals.map(({ priorSpread = 1 }) => priorSpread),
  });
}

export function probabilityOf({ features }: FeatureRow, weights: ArrayLike<number>): number {
  return sigmoid(dot(features, weights));
}
