import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { obtain } from "../collections.js";
import { denseRow } from "../maths/dense.js";
import { dot, logit, sigmoid } from "../maths/logistic-regression.js";
import { forEachPair, type PairMatrix, pairMatrix } from "./evidence/pair-matrix.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import { contributions, type Estimate, type Learner, type Round, type TextRound } from "./learner.js";
import type { Pair } from "./ontology.js";
import type { PairTable } from "./pair-table.js";

/** ST-OL's constant model: X, and (XᵀX)⁺ from X's truncated SVD, so that X⁺l = (XᵀX)⁺Xᵀl and XX⁺ is never formed. */
export interface PolModel {
  matrix: PairMatrix;
  inverseGram: number[][];
}

const RANK = 100;
const [ACCEPTED, REJECTED, UNDECIDED] = [logit(0.99), logit(0.01), 0];

/** V Σ⁻² Vᵀ over the `rank` largest singular values of X, given XᵀX. */
export function truncatedInverse(gram: Matrix, rank: number): number[][] {
  const {
    diagonal,
    leftSingularVectors: vectors,
    threshold,
  } = new SingularValueDecomposition(gram, { computeRightSingularVectors: false });
  const inverted = diagonal.map((squared, index) => (index < rank && squared > threshold ? 1 / squared : 0));
  return vectors.clone().mulRowVector(inverted).mmul(vectors.transpose()).to2DArray();
}

export function buildPolModel(evidence: TextEvidence): PolModel {
  const matrix = pairMatrix(evidence);
  const size = matrix.signals.length;
  const gram = Array.from({ length: size }, () => new Float64Array(size));
  const { starts, columns, values } = matrix;
  for (let parent = 0; parent < starts.length - 1; parent++) {
    forEachPair(matrix, parent, (_, from, to) => {
      for (let left = from; left < to; left++) {
        for (let right = from; right < to; right++) gram[columns[left]][columns[right]] += values[left] * values[right];
      }
    });
  }
  return { matrix, inverseGram: truncatedInverse(new Matrix(gram), RANK) };
}

/** The paper's learner (Eq. 6): the next logits are XX⁺l. Every round starts from the decisions, not from the last l. */
export function polLearner(model: () => Promise<PolModel>): Learner {
  return {
    ofTags(table, _fitted, round) {
      const projected = projectTable(table, round);
      return (row) => projected[row];
    },
    ofTexts: async (round) => projectTexts(await model(), round),
  };
}

/** The ontology's transitive closure is labelled as accepted. */
function startLogit({ child, parent }: Pair, { above, rejected }: Round): number {
  if (rejected.edge(child, parent)) return REJECTED;
  return above(child).has(parent) ? ACCEPTED : UNDECIDED;
}

function projectTexts({ matrix, inverseGram }: PolModel, round: TextRound): Estimate[] {
  const { columns, values, signals } = matrix;
  const rows: (Pair & { from: number; to: number })[] = [];
  for (const parent of round.ontology.concepts.map(({ iri }) => iri).sort()) {
    for (const term of round.nodes.termsOf(parent)) {
      forEachPair(matrix, term, (child, from, to) => rows.push({ child: round.nodes.nodeOf(child), parent, from, to }));
    }
  }
  const correlations = new Float64Array(signals.length);
  for (const row of rows) {
    const start = startLogit(row, round);
    for (let entry = row.from; entry < row.to; entry++) correlations[columns[entry]] += start * values[entry];
  }
  const weights = inverseGram.map((row) => dot(row, correlations));

  // A pair of concepts has a row for each pair of their labels, of which the strongest counts.
  const strongest = new Map<string, Map<string, Projected>>();
  for (const { child, parent, from, to } of rows) {
    let logOdds = 0;
    for (let entry = from; entry < to; entry++) logOdds += weights[columns[entry]] * values[entry];
    const children = obtain(strongest, parent, () => new Map());
    if (logOdds <= (children.get(child)?.logOdds ?? Number.NEGATIVE_INFINITY)) continue;
    const explain: Estimate["explain"] = () => {
      const used = [...columns.subarray(from, to)];
      return contributions(
        used.map((column) => signals[column]),
        values.subarray(from, to),
        used.map((column) => weights[column]),
      );
    };
    children.set(child, { child, parent, logOdds, explain });
  }
  return toEstimates([...strongest.values()].flatMap((children) => [...children.values()]));
}

/** The same projection for the few dense signals of tags, labels and references. */
function projectTable({ signals, nodes, children, parents, values }: PairTable, round: Round): Estimate[] {
  const rows = Array.from(children, (child, row) => ({
    child: nodes[child],
    parent: nodes[parents[row]],
    features: denseRow(values, row),
  }));
  if (rows.length === 0) return [];
  const matrix = new Matrix(rows.map(({ features }) => features));
  const logits = Matrix.rowVector(rows.map((row) => startLogit(row, round)));
  const correlations = logits.mmul(matrix).to1DArray();
  const weights = truncatedInverse(matrix.transpose().mmul(matrix), RANK).map((row) => dot(row, correlations));
  return toEstimates(
    rows.map(({ child, parent, features }) => ({
      child,
      parent,
      logOdds: dot(features, weights),
      explain: () => contributions(signals, features, weights),
    })),
  );
}

type Projected = Pair & Pick<Estimate, "explain"> & { logOdds: number };

/** Projected logits are all near 0, so they are ranked as shares of the largest. */
function toEstimates(projected: Projected[]): Estimate[] {
  const largest = projected.reduce((most, { logOdds }) => Math.max(most, logOdds), Number.MIN_VALUE);
  return projected.map(({ child, parent, logOdds, explain }) => ({
    child,
    parent,
    probability: sigmoid(logOdds),
    belief: Math.max(0, logOdds) / largest,
    explain,
  }));
}
