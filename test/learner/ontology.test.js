import fc from "fast-check";
import { expect, test } from "vitest";
import { growByMultiplicativeChange, multiplicativeChange } from "../../pipeline/learner/multiplicative-change.js";
import { Hierarchy } from "../../pipeline/taxonomy/hierarchy.js";

const node = fc.constantFrom(..."abcdefg");
const pair = fc.record({ child: node, parent: node });
const acyclic = fc.array(pair).map((pairs) => pairs.filter(({ child, parent }) => child < parent));
const holds = (edges, { child, parent }) => new Hierarchy(edges).ancestors(child).has(parent);

test("a pair is open when it is new, closes no cycle and makes no rejected pair true", () => {
  const agrees = (edges, rejected, edge) => {
    const grown = [...edges, edge];
    const breaks = rejected.some((no) => holds(grown, no) && !holds(edges, no));
    const cycles = holds(grown, { child: edge.child, parent: edge.child });
    return new Hierarchy(edges).isOpen(edge, new Hierarchy(rejected)) === !(holds(edges, edge) || cycles || breaks);
  };
  fc.assert(fc.property(acyclic, fc.array(pair, { maxLength: 4 }), pair, agrees), { seed: 1, numRuns: 500 });
});

test("the multiplicative change is the product of k times the odds", () => {
  const probabilities = { animal: 0.8, mammal: 0.75 };
  const implied = ["animal", "mammal", "thing"].map((parent) => ({ child: "dog", parent }));
  const change = (threshold) =>
    Math.exp(multiplicativeChange(implied, ({ parent }) => probabilities[parent], threshold));
  expect(change(0.5)).toBeCloseTo(4 * 3);
  expect(change(2 / 3)).toBeCloseTo((4 / 2) * (3 / 2));
});

test("an unlikely implied pair outweighs a likely edge", () => {
  const pairs = [
    { child: "whale", parent: "shark", probability: 0.8 },
    { child: "whale", parent: "fish", probability: 0.05 },
    { child: "whale", parent: "mammal", probability: 0.7 },
  ];
  const edges = [{ child: "shark", parent: "fish" }];
  expect(growByMultiplicativeChange(pairs, { edges, rejected: [] }, 0.5)).toEqual([pairs[2]]);
});

test("growing never makes a cycle or a rejected pair", () => {
  const scored = fc.array(
    fc.record({
      child: node,
      parent: node,
      probability: fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100),
    }),
    { minLength: 15, maxLength: 30 },
  );
  const isSound = (edges, rejected, pairs) => {
    const grown = [...edges, ...growByMultiplicativeChange(pairs, { edges, rejected }, 0.5)];
    return (
      grown.every(({ child }) => !holds(grown, { child, parent: child })) &&
      rejected.every((no) => holds(edges, no) || !holds(grown, no))
    );
  };
  fc.assert(fc.property(acyclic, fc.array(pair, { maxLength: 4 }), scored, isSound), { seed: 1 });
});
