import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { encodeCorpus } from "../../pipeline/topics/corpus.js";
import { trainLabeledLda } from "../../pipeline/topics/labeled-lda.js";
import { layOut } from "../../pipeline/topics/layout.js";
import { runSweeps } from "../../pipeline/topics/sweeps.js";
import { plantedCorpus } from "./planted.js";

/** CVB0 straight from its formula, recounting everything for each update. Returns P(word | label) and the shares. */
function naiveCvb0(documents, { alpha, eta }) {
  const size = new Set(documents.flatMap(({ tokens }) => tokens)).size;
  const entries = documents.flatMap(({ tokens, labels }, document) =>
    [...new Set(tokens)].map((word) => ({
      document,
      word,
      count: tokens.filter((token) => token === word).length,
      gamma: Object.fromEntries(labels.map((label) => [label, 1 / labels.length])),
    })),
  );
  const mass = (label, counted) =>
    entries.filter(counted).reduce((sum, { count, gamma }) => sum + count * (gamma[label] ?? 0), 0);
  for (let sweep = 0; sweep < 60; sweep++) {
    for (const entry of entries) {
      const weights = Object.entries(entry.gamma).map(([label, own]) => [
        label,
        ((mass(label, ({ word }) => word === entry.word) - own + eta) / (mass(label, () => true) - own + size * eta)) *
          (mass(label, ({ document }) => document === entry.document) - own + alpha),
      ]);
      const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
      entry.gamma = Object.fromEntries(weights.map(([label, weight]) => [label, weight / total]));
    }
  }
  return {
    probability: (label, word) =>
      (mass(label, (entry) => entry.word === word) + eta) / (mass(label, () => true) + size * eta),
    share: (label, index) =>
      (mass(label, ({ document }) => document === index) + alpha) /
      (documents[index].tokens.length + documents[index].labels.length * alpha),
  };
}

const smallCorpus = fc.array(
  fc.record({
    tokens: fc.array(fc.constantFrom(..."abcdefgh"), { maxLength: 7 }),
    labels: fc.shuffledSubarray([..."UVWXYZ"], { minLength: 1 }),
  }),
  { minLength: 1, maxLength: 7 },
);

describe("training", () => {
  test.each([0, 1e-10])(
    "agrees with the naive formula for any number of labels, at tolerance %d",
    async (tolerance) => {
      // Under priors this strong there is one fixed point, whatever the order of the updates.
      const priors = { alpha: 4, eta: 3 };
      await fc.assert(
        fc.asyncProperty(smallCorpus, async (documents) => {
          const model = await trainLabeledLda(documents, { ...priors, iterations: 200, tolerance });
          const naive = naiveCvb0(documents, priors);
          for (const label of model.labels) {
            for (const { word, probability } of model.topWords(label)) {
              expect(probability).toBeCloseTo(naive.probability(label, word), 6);
            }
          }
          documents.forEach((_, index) => {
            for (const { label, share } of model.sharesOf(index))
              expect(share).toBeCloseTo(naive.share(label, index), 6);
          });
        }),
        { seed: 1, numRuns: 40 },
      );
    },
  );

  test("settles with no negative count, however weak the priors", async () => {
    await fc.assert(
      fc.asyncProperty(smallCorpus, async (documents) => {
        const { counts } = await trainLabeledLda(documents, { alpha: 0.001, eta: 0.001 });
        expect(counts.converged).toBe(true);
        expect(Math.min(0, ...counts.topicWords.values, ...counts.documentLabels.values)).toBeCloseTo(0, 6);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("recovers planted topics, although no document has one label alone", async () => {
    const model = await trainLabeledLda(plantedCorpus({ documents: 400, topics: 10, leastLabels: 2 }));
    expect(model.counts.converged).toBe(true);
    expect(model.labels).toHaveLength(10);
    for (const label of model.labels) {
      expect(model.topWords(label, 20).filter(({ word }) => word.startsWith(`${label}w`))).toHaveLength(20);
    }
  });

  test.each([2, 4])("gives the same bits on any number of threads, with %i shards", async (shards) => {
    const corpus = encodeCorpus(plantedCorpus({ documents: 1500, topics: 12, noise: 0.5 }));
    const countsOn = async (threads) => {
      const { layout } = layOut(corpus, shards, { alpha: 0.1, eta: 0.01, calm: 1e-7 });
      const { sweeps } = await runSweeps(layout, { iterations: 400, settledMass: 1e-300, threads });
      expect(sweeps).toBe(400);
      return Buffer.from(layout.cellCounts.buffer);
    };
    expect((await countsOn(shards)).equals(await countsOn(1))).toBe(true);
  });

  test("takes empty corpora, empty documents and repeated labels", async () => {
    expect((await trainLabeledLda([])).labels).toEqual([]);
    const model = await trainLabeledLda([
      { tokens: [], labels: ["a", "b"] },
      { tokens: ["x"], labels: [] },
      { tokens: ["y", "y"], labels: ["a", "a"] },
    ]);
    expect(model.topWords("a")).toEqual([{ word: "y", probability: 2.01 / 2.02 }]);
    expect(model.topWords("b")).toEqual([]);
    expect(model.sharesOf(1)).toEqual([]);
  });

  test.each([
    [[{ tokens: "x", labels: [] }], {}, /Document 1 must have/],
    [[], { alpha: 0 }, /"alpha" must be a number/],
    [[], { iterations: 1.5 }, /"iterations" must be a whole number/],
    [[], { tolerance: Number.NaN }, /"tolerance"/],
  ])("refuses %j with %j", async (documents, options, message) => {
    await expect(trainLabeledLda(documents, options)).rejects.toThrow(message);
  });
});

describe("inference", async () => {
  const model = await trainLabeledLda(plantedCorpus({ documents: 1000, topics: 30 }));
  const random = seededRandom(5);
  const draw = (label, count) => Array.from({ length: count }, () => `${label}w${Math.floor(random() * 20)}`);

  test("finds the mixture that made an unseen text", () => {
    const [first, second] = model.infer([...draw("t3", 10), ...draw("t17", 30), "unknown"]);
    expect([first.label, second.label]).toEqual(["t17", "t3"]);
    expect(first.share).toBeCloseTo(0.75, 1);
    expect(second.share).toBeCloseTo(0.25, 1);
  });

  test("keeps to the labels it is given", () => {
    expect(model.infer(draw("t3", 10), ["t4", "other"])).toEqual([{ label: "t4", share: 1 }]);
    expect(model.infer([], ["t4", "t5"]).map(({ share }) => share)).toEqual([0.5, 0.5]);
  });

  test("says nothing of a text with no known word", () => {
    expect(model.infer(["unknown"])).toEqual([]);
  });
});
