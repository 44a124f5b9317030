import { expect, test } from "vitest";
import { rowProduct } from "../../pipeline/maths/dense.js";
import { rowOf } from "../../pipeline/maths/sparse.js";
import {
  apisWith,
  denseProfiles,
  markingWords,
  placeInSpace,
  textVectors,
  wordSpace,
  wordVectors,
} from "../../pipeline/text/word-profiles.js";

const APIS = [
  { description: "Book hotels and rooms for a trip", tags: ["Hotels"] },
  { description: "Hotel rooms and hostel beds", tags: ["Hotels", "Hostels"] },
  { description: "Hostel beds for a trip", tags: ["Hostels"] },
  { description: "Card payments and refunds", tags: ["Payments"] },
  { description: "Refunds and invoices for payments", tags: ["Payments"] },
  { description: "", tags: [] },
];
const groups = apisWith(
  ["Hotels", "Hostels", "Payments", "Unused"],
  APIS.map(({ tags }) => tags),
);

test("an API's vector is its TF-IDF, of unit length", () => {
  const { apis, written } = wordVectors(APIS);
  const weights = {
    card: Math.log(7 / 1.5),
    payments: (1 + Math.log(2)) * Math.log(7 / 2.5),
    refunds: Math.log(7 / 2.5),
  };
  const length = Math.hypot(...Object.values(weights));
  const { columns, values } = rowOf(apis, 3);
  expect([...columns].map((word, at) => [written[word], values[at]])).toEqual(
    Object.entries(weights).map(([word, weight]) => [word, expect.closeTo(weight / length, 5)]),
  );
});

test("a group is marked by the words of its APIs", () => {
  expect(groups).toEqual([[0, 1], [1, 2], [3, 4], []]);
  expect(groups.map(markingWords(wordVectors(APIS), 1))).toEqual([["hotel"], ["hostel"], ["payments"], []]);
});

test("dense profiles put related tags and texts together, and say nothing where there are no words", () => {
  const vectors = wordVectors(APIS);
  const space = wordSpace(vectors);
  const profiles = denseProfiles(space.apis, groups);
  expect(rowProduct(profiles, 0, profiles, 1)).toBeGreaterThan(0);
  expect(rowProduct(profiles, 0, profiles, 2)).toBeLessThan(0);
  const texts = placeInSpace(textVectors(["a refund", "zebras"], vectors), space);
  expect(rowProduct(texts, 0, profiles, 2)).toBeGreaterThan(0.8);
  for (const [rows, row] of [
    [profiles, 3],
    [texts, 1],
    [space.apis, 5],
  ])
    expect(rowProduct(rows, row, rows, row)).toBe(0);
});
