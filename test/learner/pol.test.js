import { Matrix, pseudoInverse, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { forEachPair } from "../../pipeline/learner/evidence/pair-matrix.js";
import { extractTextEvidence } from "../../pipeline/learner/evidence/text-evidence.js";
import { roundOf } from "../../pipeline/learner/learner.js";
import { buildPolModel, polLearner, truncatedInverse } from "../../pipeline/learner/pol.js";
import { TermNodes } from "../../pipeline/learner/term-nodes.js";
import { logit } from "../../pipeline/maths/logistic-regression.js";
import { GARDEN_DOCUMENTS } from "../support/garden.js";

test("the estimates are Eq. 6, XX⁺l, with X written out in full", async () => {
  const evidence = await extractTextEvidence(GARDEN_DOCUMENTS);
  const model = buildPolModel(evidence);
  const concepts = ["tree", "oak", "herb"].map((label) => ({ iri: label, labels: [label] }));
  const ontology = {
    concepts,
    edges: [{ child: "oak", parent: "tree" }],
    rejected: [{ child: "term:thyme", parent: "herb" }],
  };
  const nodes = new TermNodes(evidence.terms, concepts);

  const [names, rows] = [[], []];
  for (const parent of evidence.terms.keys.keys()) {
    forEachPair(model.matrix, parent, (child, from, to) => {
      const row = model.matrix.signals.map(() => 0);
      for (let entry = from; entry < to; entry++) row[model.matrix.columns[entry]] = model.matrix.values[entry];
      names.push(`${nodes.nodeOf(child)} ${nodes.nodeOf(parent)}`);
      rows.push(row);
    });
  }
  const decided = { "oak tree": logit(0.99), "term:thyme herb": logit(0.01) };
  const matrix = new Matrix(rows);
  const expected = matrix
    .mmul(pseudoInverse(matrix, 1e-6))
    .mmul(Matrix.columnVector(names.map((name) => decided[name] ?? 0)));

  const estimates = await polLearner(async () => model).ofTexts({ ...roundOf(ontology), evidence, nodes });
  expect(estimates.length).toBeGreaterThan(10);
  for (const { child, parent, probability } of estimates) {
    expect(logit(probability)).toBeCloseTo(expected.get(names.indexOf(`${child} ${parent}`), 0), 4);
  }
});

test("truncating projects onto the first singular vectors", () => {
  const matrix = Matrix.random(12, 5, { random: seededRandom(1) });
  const first = new SingularValueDecomposition(matrix).leftSingularVectors.subMatrix(0, 11, 0, 1);
  const inverse = new Matrix(truncatedInverse(matrix.transpose().mmul(matrix), 2));
  const projection = matrix.mmul(inverse).mmul(matrix.transpose());
  expect(projection.sub(first.mmul(first.transpose())).norm()).toBeLessThan(1e-9);
});
