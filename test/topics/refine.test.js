import { expect, test } from "vitest";
import { refineGroups, tagsOf } from "../../pipeline/topics/grouping/refine.js";

test("a lesser family moves to a closer group, and the family that names a topic stays", () => {
  const [marketing, referrals, messaging, voice, sms] = [0, 1, 2, 3, 4].map((tag) => ({ top: tag, tags: [tag] }));
  const affinity = [
    [[2, 0.5]],
    [],
    [
      [0, 0.5],
      [4, 0.9],
    ],
    [],
    [[2, 0.9]],
  ].map((row) => new Map(row));
  const rules = {
    weightOf: () => 1,
    arrange: (families) => families.toSorted((a, b) => a.top - b.top),
    allows: () => true,
  };
  const refined = refineGroups(
    [
      [marketing, referrals, sms],
      [messaging, voice],
    ],
    affinity,
    rules,
    () => 0,
  );
  expect(refined.map(tagsOf)).toEqual([
    [0, 1],
    [2, 3, 4],
  ]);
});
