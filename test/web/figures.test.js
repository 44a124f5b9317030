import { expect, test } from "vitest";
import { layOutDendrogram } from "../../pipeline/web/charts/dendrogram-layout.js";
import { byRelevance } from "../../pipeline/web/topics/relevance.js";

test("a dendrogram keeps clusters together, and knows which lie within one topic", () => {
  const merges = [
    { left: 3, right: 0, similarity: 0.8 },
    { left: 2, right: 4, similarity: 0.3 },
  ];
  const { order, branches } = layOutDendrogram(["travel", "music", "maps", "travel"], merges);
  expect(order).toEqual([0, 3, 2, 1]);
  expect(branches.map(({ from, to }) => [from.row, to.row, to.topic])).toEqual([
    [1, 0.5, "travel"],
    [0, 0.5, "travel"],
    [2, 1.25, undefined],
    [0.5, 1.25, undefined],
  ]);
});

test("words go from the most frequent to the most distinctive", () => {
  const words = [
    { word: "data", probability: 0.2, corpusProbability: 0.2 },
    { word: "hotel", probability: 0.1, corpusProbability: 0.01 },
    { word: "motel", probability: 0.01, corpusProbability: 0.0005 },
  ];
  const order = (distinctiveness) => byRelevance(words, distinctiveness).map(({ word }) => word);
  expect(order(0)).toEqual(["data", "hotel", "motel"]);
  expect(order(0.6)).toEqual(["hotel", "motel", "data"]);
  expect(order(1)).toEqual(["motel", "hotel", "data"]);
});
