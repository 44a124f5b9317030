import fc from "fast-check";
import { expect, test } from "vitest";
import { Hierarchy } from "../../pipeline/taxonomy/hierarchy.js";

const NAMES = [..."abcdef"];
const name = fc.constantFrom(...NAMES);
const edge = fc.record({ child: name, parent: name, kind: fc.constantFrom("kind-of", "broader", "instance-of") });
const edges = (maxLength) => fc.uniqueArray(edge, { maxLength, selector: ({ child, parent }) => child + parent });

/** Whether a path of at most six edges leads up, where `follows` says which edges may come after the first. */
const leads = (all, from, to, follows, steps = 0) =>
  steps < NAMES.length &&
  all.some(
    (one) =>
      one.child === from &&
      (steps === 0 || follows(one)) &&
      (one.parent === to || leads(all, one.parent, to, follows, steps + 1)),
  );
const entails = (all, { child, parent }) => leads(all, child, parent, ({ kind }) => kind !== "instance-of");
const isUnder = (all, child, parent) => leads(all, child, parent, () => true);

test("every walk agrees with a search of all paths", () => {
  fc.assert(
    fc.property(edges(7), edges(3), edge, (all, rejected, next) => {
      const hierarchy = new Hierarchy(all);
      const { child, parent } = next;
      const cycles = child === parent || isUnder(all, parent, child);
      const breaks = rejected.some((pair) => entails([...all, next], pair) && !entails(all, pair));
      expect(hierarchy.implies(child, parent)).toBe(entails(all, next));
      const asked = [next, ...rejected];
      expect(hierarchy.impliedAmong(asked)).toEqual(asked.filter((pair) => entails(all, pair)));
      expect(hierarchy.entailedBelow(parent).has(child)).toBe(entails(all, next));
      expect(hierarchy.wouldCycle(child, parent)).toBe(cycles);
      expect(hierarchy.isOpen(next, new Hierarchy(rejected))).toBe(!cycles && !entails(all, next) && !breaks);
      const order = hierarchy.topDown();
      for (const one of all) {
        const isInCycle = NAMES.some((top) => isUnder(all, top, top) && isUnder(all, one.child, top));
        expect(order.indexOf(one.child) > order.indexOf(one.parent)).toBe(!isInCycle);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("one walk down finds what a walk up from each concept finds first", () => {
  fc.assert(
    fc.property(edges(10), fc.uniqueArray(name), (all, given) => {
      const hierarchy = new Hierarchy(all);
      const nearest = hierarchy.nearestAmong(given);
      expect(NAMES.map((each) => nearest.get(each))).toEqual(
        NAMES.map((each) => [...hierarchy.ancestors(each)].find((above) => given.includes(above))),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a chain of 100,000 is walked without recursion", () => {
  const chain = new Hierarchy(Array.from({ length: 100_000 }, (_, at) => ({ child: `${at + 1}`, parent: `${at}` })));
  expect([chain.ancestors("100000").size, chain.entailedBelow("0").size]).toEqual([100_000, 100_000]);
  expect([chain.wouldCycle("0", "100000"), chain.topDown().at(-1)]).toEqual([true, "100000"]);
  expect(chain.nearestAmong(["0", "7"]).get("100000")).toBe("7");
});
