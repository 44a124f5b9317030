import fc from "fast-check";
import { expect, test } from "vitest";
import { CoherenceScorer, topicDiversity } from "../../pipeline/topics/coherence.js";
import { encodeCorpus } from "../../pipeline/topics/corpus.js";
import { similarityMatrix } from "../../pipeline/topics/similarity.js";

const scorerOf = (texts) => new CoherenceScorer(encodeCorpus(texts.map((tokens) => ({ tokens, labels: [] }))));

test("a worked example", () => {
  // a is in 3 of 4 documents, b in 2, c in 1; a meets b twice, and c meets neither.
  const { umass, npmi } = scorerOf([["a", "a", "b"], ["a", "b"], ["a"], ["c"]]).score(["a", "b", "c"]);
  expect(umass).toBeCloseTo(Math.log(3 / 3) + Math.log(1 / 3) + Math.log(1 / 2), 12);
  expect(npmi).toBeCloseTo((Math.log(4 / 3) / Math.log(2) - 1 - 1) / 3, 12);
});

test("UMass equals Eq. 1 over the top 20 words, counted naively", () => {
  const texts = fc.array(fc.array(fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz")), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(texts, (documents) => {
      const words = [...new Set(documents.flat())].sort();
      const count = (...wanted) => documents.filter((tokens) => wanted.every((word) => tokens.includes(word))).length;
      let expected = 0;
      words.slice(0, 20).forEach((lower, rank) => {
        for (const higher of words.slice(0, rank)) expected += Math.log((count(lower, higher) + 1) / count(higher));
      });
      const { umass, npmi } = scorerOf(documents).score(words);
      expect(umass).toBeCloseTo(expected, 9);
      expect(Math.abs(npmi)).toBeLessThanOrEqual(1 + 1e-12);
    }),
    { seed: 1 },
  );
});

test("diversity is the share of distinct top words", () => {
  expect(topicDiversity([[..."ab"], [..."bc"]])).toBe(0.75);
});

test("similarity is the cosine of the words' probabilities", () => {
  const topic = (words) => Object.entries(words).map(([word, probability]) => ({ word, probability }));
  const [row] = similarityMatrix([topic({ a: 0.3, b: 0.4 })], [topic({ a: 0.1 }), topic({ c: 0.1 }), []]);
  expect(row).toEqual([expect.closeTo(0.6, 12), 0, 0]);
});
