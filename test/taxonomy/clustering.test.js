import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { averageLinkage, clusterLabels } from "../../pipeline/taxonomy/clustering.js";
import { LabelMatrices } from "../../pipeline/taxonomy/label-matrices.js";

/** The textbook algorithm: merge the most similar pair of all, until no pair is similar. */
function naiveAverageLinkage(matrix) {
  let clusters = matrix.map((_, label) => [label]);
  const mean = (left, right) =>
    left.flatMap((i) => right.map((j) => matrix[i][j])).reduce((a, b) => a + b) / (left.length * right.length);
  const steps = [];
  for (;;) {
    const pairs = clusters.flatMap((left, at) => clusters.slice(at + 1).map((right) => [left, right]));
    const [best] = pairs.sort((a, b) => mean(...b) - mean(...a));
    if (!best || mean(...best) === 0) return steps;
    clusters = [...clusters.filter((cluster) => !best.includes(cluster)), best.flat()];
    steps.push(`${best.flat().sort()} ${mean(...best).toFixed(9)}`);
  }
}

describe("label matrices", () => {
  it("multiplies out ALᵀ · AL", () => {
    const property = fc.property(fc.array(fc.uniqueArray(fc.nat(5))), (apis) => {
      const rowOf = new LabelMatrices(apis, 6).coOccurrences();
      for (let i = 0; i < 6; i++) {
        const dense = Array.from(
          { length: 6 },
          (_, j) => apis.filter((api) => api.includes(i) && api.includes(j)).length,
        );
        expect([...rowOf(i).values]).toEqual(dense);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("averageLinkage", () => {
  it("agrees with the textbook algorithm", () => {
    const random = seededRandom(1);
    for (let round = 0; round < 40; round++) {
      const size = 1 + (round % 12);
      const matrix = Array.from({ length: size }, () => new Array(size).fill(0));
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < i; j++) if (random() < 0.35) matrix[i][j] = matrix[j][i] = random();
      }
      const members = matrix.map((_, label) => [label]);
      const sparse = matrix.map((row) => new Map([...row.entries()].filter(([, value]) => value > 0)));
      const steps = averageLinkage(sparse).map(({ left, right, similarity }) => {
        members.push([...members[left], ...members[right]]);
        return `${members.at(-1).toSorted()} ${similarity.toFixed(9)}`;
      });
      expect(steps.sort()).toEqual(naiveAverageLinkage(matrix).sort());
    }
  });

  it("ends when every similarity ties", () => {
    expect(clusterLabels(new LabelMatrices([[0, 1, 2, 3, 4, 5, 6]], 7))).toHaveLength(6);
  });
});
