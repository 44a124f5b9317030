import { describe, expect, test } from "vitest";
import { valueAt } from "../../pipeline/maths/sparse.js";
import { duplicateGroups } from "../../pipeline/suggest/duplicates.js";
import { Lineage } from "../../pipeline/suggest/lineage.js";
import { buildSearchIndex } from "../../pipeline/suggest/search/bm25.js";
import { Searcher } from "../../pipeline/suggest/search/searcher.js";
import { similarApis } from "../../pipeline/suggest/similar.js";
import { indexOf, plantedApis } from "./planted.js";

const texts = (...descriptions) => descriptions.map((description) => ({ description }));

test("similar APIs are those that comparing all pairs finds", () => {
  const apis = plantedApis(120, { stray: 0.3 });
  const index = indexOf(apis);
  const dense = apis.map((_, api) => {
    const { columns, values } = index.vectorAt(api);
    return index.stems.map((__, word) => values[columns.indexOf(word)] ?? 0);
  });
  const untagged = apis.map(() => []);
  for (const api of [0, 17, 119]) {
    const cosines = dense.map((other) => other.reduce((sum, value, word) => sum + value * dense[api][word], 0));
    const expected = cosines
      .toSpliced(api, 1)
      .sort((a, b) => b - a)
      .slice(0, 5);
    const found = similarApis(index, untagged, { api, vector: index.vectorAt(api), tags: [] }, 5);
    expect(found.map(({ similarity }) => similarity)).toEqual(expected.map((cosine) => expect.closeTo(cosine, 5)));
  }
});

test("of two equal texts, the one that shares a tag is closer", () => {
  const index = indexOf(texts("rain forecast", "rain radar", "rain radar"));
  const found = similarApis(index, [[0], [1], [0]], { api: 0, vector: index.vectorAt(0), tags: [0] }, 2);
  expect(found.map(({ api }) => api)).toEqual([2, 1]);
});

describe("duplicates", () => {
  const membersOf = (groups) => groups.map(({ centre, members }) => [centre, ...members.map(({ api }) => api)]);

  test("many copies of one text are one group, and empty texts are in none", () => {
    const index = indexOf(texts(...Array(100).fill("send text messages"), "tide tables", "", ""));
    expect(membersOf(duplicateGroups(index, 1)).map((group) => group.sort((a, b) => a - b))).toEqual([
      [...Array(100).keys()],
    ]);
  });

  test("a chain of close pairs does not join its ends", () => {
    const words = "ant bee cat dog eel fox gnu hen".split(" ");
    const index = indexOf(texts(...[0, 1, 2, 3, 4, 5].map((start) => words.slice(start, start + 3).join(" "))));
    const groups = membersOf(duplicateGroups(index, 0.5));
    expect(groups.length).toBe(2);
    for (const group of groups) expect(Math.max(...group) - Math.min(...group)).toBeLessThanOrEqual(2);
  });
});

describe("search", () => {
  const labels = ["Travel", "Hotels", "Payments", "Booking", "Books", "IT"];
  const apis = [
    { name: "Roomy", description: "Beds for the night", tags: [1, 2] },
    { name: "OpenTrip", description: "Travel guides", tags: [0] },
    { name: "Till", description: "Card payments", tags: [2] },
    { name: "Innkeeper", description: "Manage a hotel", tags: [] },
    { name: "Shelf", description: "Lend a book", tags: [4] },
    { name: "Seats", description: "Reserve seats", tags: [3] },
    { name: "Desk", description: "Tickets", tags: [5] },
  ];
  function searcherFor(catalogue) {
    const lineage = new Lineage(
      [[], [0], [], [0], [], []],
      catalogue.map(({ tags }) => tags),
    );
    return new Searcher(
      buildSearchIndex(catalogue),
      labels.map((label) => [label]),
      lineage,
    );
  }
  const searcher = searcherFor(apis);
  const names = (query, filters = []) => searcher.find(query, filters).apis.map((api) => apis[api].name);

  test("weights are BM25's", () => {
    const { stems, postings } = buildSearchIndex(texts("rain rain wind", "wind", "snow sleet"));
    const expected = (Math.log(1 + 2.5 / 1.5) * 2 * 2.2) / (2 + 1.2 * (0.25 + (0.75 * 3) / 2));
    expect(valueAt(postings, stems.split("\n").indexOf("rain"), 0)).toBeCloseTo(expected, 5);
  });

  test("a concept finds what is tagged below it, and then what only mentions that", () => {
    expect(names("travel").slice(0, 3)).toEqual(["OpenTrip", "Roomy", "Seats"]);
    expect(names("travel")).toContain("Innkeeper");
    expect(searcher.find("travel", []).explain(0)).toEqual({ words: [], tags: [1] });
    expect(names("hotels")).not.toContain("OpenTrip");
  });

  test("a narrower label is not searched for where the tags show that its word means something else", () => {
    const catalogue = [...Array(10).fill(apis[4]), ...Array(10).fill(apis[5])];
    expect(
      searcherFor(catalogue)
        .find("travel", [])
        .apis.every((api) => api >= 10),
    ).toBe(true);
    expect(names("books")).toEqual(["Shelf"]);
  });

  test("two filters mean both, and a facet counts what its filter leaves", () => {
    expect(names("", [0, 2])).toEqual(["Roomy"]);
    const facets = searcher.facets(searcher.find("", [0]).apis, 10, [0]);
    expect(facets).toEqual([1, 2, 3].map((tag) => ({ tag, count: names("", [0, tag]).length })));
  });

  test.each([
    ["trip", ["OpenTrip"]],
    ["innk", ["Innkeeper"]],
    ["IT", ["Desk"]],
    ["?!", []],
    ["constructor", []],
  ])("%s finds %j", (query, expected) => {
    expect(names(query)).toEqual(expected);
  });
});
