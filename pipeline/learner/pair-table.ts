import { type DenseRows, denseRow } from "../maths/dense.js";
import { dot, sigmoid } from "../maths/logistic-regression.js";

export interface SignalName {
  /** In kebab case, and unique among all signals. */
  name: string;
  /** What a high value means, as a reviewer reads it. Empty for an intercept. */
  meaning: string;
}

/** One measure of whether a child belongs under a parent. Values stay within about [-3, 3]. */
export interface IsASignal<Facts> extends SignalName {
  value(facts: Facts): number;
}

export function signal<Facts>(name: string, meaning: string, value: (facts: Facts) => number): IsASignal<Facts> {
  return { name, meaning, value };
}

/** Candidate pairs as numbers: a row for each pair, and a column for each signal. It is plain data, to be cached. */
export interface PairTable {
  signals: SignalName[];
  /** What `children` and `parents` number: IRIs, or the ids of terms that are no concepts yet. */
  nodes: string[];
  children: Int32Array;
  parents: Int32Array;
  values: DenseRows;
}

/** Log-odds for one unit of each signal, by name. */
export type SignalWeights = Record<string, number>;

/** Pairs are scored alone first, and then with what the last estimates say of the pairs around them. */
export interface IsAWeights {
  earlier: SignalWeights[];
  final: SignalWeights;
}

/** From each signal's weight in each pass. */
export function inPasses(table: Record<string, number[]>): IsAWeights {
  const rows = Object.entries(table);
  const passes = rows[0][1].map((_, pass) => Object.fromEntries(rows.map(([name, row]) => [name, row[pass]])));
  return { earlier: passes.slice(0, -1), final: passes[passes.length - 1] };
}

/** What tags or texts know of pairs before any weight is applied, which is what the fitter needs. */
export interface IsAEvidence {
  alone: PairTable;
  /** The pairs worth keeping, with the signals that follow from each row's estimate. */
  amongRivals(table: PairTable, estimates: Float64Array): PairTable;
}

export function finalTable({ alone, amongRivals }: IsAEvidence, { earlier }: Pick<IsAWeights, "earlier">): PairTable {
  return earlier.reduce(
    (table, weights) => amongRivals(table, probabilities(table, weightColumn(table, weights))),
    alone,
  );
}

export function weightColumn({ signals }: PairTable, weights: SignalWeights): Float64Array {
  return Float64Array.from(signals, ({ name }) => weights[name] ?? 0);
}

export function probabilities({ values }: PairTable, weights: ArrayLike<number>): Float64Array {
  return new Float64Array(values.height).map((_, row) => sigmoid(dot(denseRow(values, row), weights)));
}

/** Builds a table a row at a time. It may add its signals to rows of an earlier table, or measure them anew. */
export class PairWriter<Facts> {
  private readonly children: number[] = [];
  private readonly parents: number[] = [];
  private values: Float32Array;
  private readonly kept: SignalName[];
  private readonly width: number;

  constructor(
    private readonly signals: IsASignal<Facts>[],
    private readonly earlier?: PairTable,
    expectedRows: number = earlier?.children.length ?? 32,
  ) {
    this.kept = earlier?.signals.filter(({ name }) => !signals.some((own) => own.name === name)) ?? [];
    this.width = this.kept.length + signals.length;
    // Room that is never written to costs nothing, unlike a copy.
    this.values = new Float32Array(expectedRows * this.width);
  }

  add(child: number, parent: number, facts: Facts): void {
    const { signals, width } = this;
    const end = this.children.push(child) * width;
    this.parents.push(parent);
    if (end > this.values.length) {
      const larger = new Float32Array(2 * end);
      larger.set(this.values);
      this.values = larger;
    }
    const [values, first] = [this.values, end - signals.length];
    for (let column = 0; column < signals.length; column++) values[first + column] = signals[column].value(facts);
  }

  extend(row: number, facts: Facts): void {
    const { children, parents, values } = this.earlier as PairTable;
    this.add(children[row], parents[row], facts);
    const [from, to] = [row * values.width, (this.children.length - 1) * this.width];
    for (let column = 0; column < this.kept.length; column++) this.values[to + column] = values.values[from + column];
  }

  finish(nodes: string[]): PairTable {
    const [height, width] = [this.children.length, this.width];
    return {
      signals: [...this.kept, ...this.signals].map(({ name, meaning }) => ({ name, meaning })),
      nodes,
      children: new Int32Array(this.children),
      parents: new Int32Array(this.parents),
      values: { height, width, values: this.values.subarray(0, height * width) },
    };
  }
}
