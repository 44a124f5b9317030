import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { encodeCorpus } from "../../pipeline/topics/corpus.js";
import { tagAffinity } from "../../pipeline/topics/grouping/affinity.js";
import { familiesOf } from "../../pipeline/topics/grouping/families.js";
import { groupTags } from "../../pipeline/topics/grouping/group-tags.js";
import { joinFamilies } from "../../pipeline/topics/grouping/join.js";
import { trainOnCorpus } from "../../pipeline/topics/labeled-lda.js";
import { plantedCorpus } from "./planted.js";

/** A hierarchy over tags 0 to size - 1, from [child, parent] edges, by the definitions. */
function hierarchyOf(size, edges, accepted = []) {
  const above = Array.from({ length: size }, (_, tag) => new Set([tag]));
  for (const reached of above) {
    for (const tag of reached) for (const [child, parent] of edges) if (child === tag) reached.add(parent);
  }
  const isHighest = (tag) => [...above[tag]].every((other) => above[other].has(tag));
  return {
    highest: above.map((reached) => [...reached].filter(isHighest)),
    ancestors: above.map((reached) => [...reached]),
    accepted: above.map((_, tag) => accepted.find(([child]) => child === tag)?.[1]),
    rejected: above.map(() => []),
  };
}

const edges = (text) => text.split(" ").map((edge) => edge.split("<").map(Number));
const written = (families) => families.map(({ top, tags }) => `${top}:${tags.toSorted().join("")}`).join(" ");

describe("families", () => {
  const weights = [1, 2, 3, 4, 5, 6];
  test.each([
    ["a tree", "1<0 2<1 4<3", {}, "0:012 3:34 5:5"],
    ["several parents go to the heavier top", "0<1 0<2", {}, "1:1 2:02 3:3 4:4 5:5"],
    ["a cycle goes to its heaviest member", "0<1 1<2 2<0 3<0", {}, "2:0123 4:4 5:5"],
    ["a root above all is stepped below", "1<0 2<1 3<0 4<3 5<3", { mostTags: 3 }, "0:0 1:12 3:345"],
    ["the largest is split when more are asked for", "1<0 2<1 3<0 5<4", { least: 3 }, "0:0 1:12 3:3 4:45"],
    ["an accepted edge is never cut", "1<0 2<1 3<0", { least: 6, accepted: "1<0" }, "0:01 2:2 3:3 4:4 5:5"],
    ["an accepted parent wins", "0<1 0<2", { accepted: "0<1" }, "1:01 2:2 3:3 4:4 5:5"],
  ])("%s", (_, given, { accepted, ...limits }, expected) => {
    const hierarchy = hierarchyOf(6, edges(given), accepted && edges(accepted));
    expect(written(familiesOf(hierarchy, weights, { least: 0, mostTags: 6, ...limits }))).toBe(expected);
  });
});

test("joining takes what is too light first, then the strongest mean affinity, then the smallest", () => {
  const affinity = Array.from({ length: 6 }, () => new Map());
  for (const [first, second, strength] of [
    [0, 1, 0.9],
    [1, 2, 0.5],
    [2, 3, 0.3],
  ]) {
    affinity[first].set(second, strength);
    affinity[second].set(first, strength);
  }
  const join = (count, weightOf = () => 1) =>
    joinFamilies(
      [0, 1, 2, 3, 4, 5].map((top) => ({ top, tags: [top] })),
      affinity,
      count,
      {
        weightOf,
        arrange: (families) => families.sort((a, b) => a.top - b.top),
        allows: (group) => group.length <= 3,
      },
    )
      .map((group) => group.map(({ top }) => top).join(""))
      .sort();
  expect(join(4)).toEqual(["01", "23", "4", "5"]);
  expect(join(5, ({ top }) => (top === 3 ? 0.9 : 1))).toEqual(["0", "1", "23", "4", "5"]);
  expect(join(1)).toEqual(["01", "23", "45"]);
});

describe("grouping", async () => {
  // Each planted topic is spread over three tags, which never meet on an API: only the descriptions relate them.
  const corpus = encodeCorpus(
    plantedCorpus({ documents: 600, topics: 4, noise: 0.3 })
      .map(({ tokens, labels }, index) => ({
        tokens,
        labels: labels.map((label) => `${label}${"abc"[index % 3]}`),
      }))
      .filter(({ labels }) => labels.length === 1),
  );
  const model = await trainOnCorpus(corpus);
  const flat = hierarchyOf(12, []);
  const names = (group) => group.flatMap(({ tags }) => tags.map((tag) => model.labels[tag]));

  test("affinity is symmetric and at most 1", () => {
    const affinity = tagAffinity(corpus);
    const links = affinity.flatMap((neighbours, tag) =>
      [...neighbours].map(([other, strength]) => [tag, other, strength]),
    );
    expect(links.length).toBeGreaterThan(20);
    for (const [tag, other, strength] of links) expect(Math.min(1, affinity[other].get(tag))).toBe(strength);
  });

  test("finds planted groups", () => {
    const groups = groupTags(corpus, model, flat, 4);
    expect(groups.map((group) => names(group).sort().join()).sort()).toEqual(
      [0, 1, 2, 3].map((topic) => `t${topic}a,t${topic}b,t${topic}c`),
    );
  });

  test("never puts a tag under a rejected parent", () => {
    const [[name, member]] = groupTags(corpus, model, flat, 4);
    const groups = groupTags(corpus, model, { ...flat, rejected: flat.rejected.with(member.top, [name.top]) }, 4);
    expect(groups.find((group) => group.some(({ top }) => top === member.top))[0].top).not.toBe(name.top);
  });

  test("gives the number asked for, with each tag once, whatever the hierarchy", () => {
    const anyEdges = fc.array(fc.tuple(fc.nat(11), fc.nat(11)), { maxLength: 20 });
    fc.assert(
      fc.property(anyEdges, fc.integer({ min: 1, max: 14 }), fc.nat(3), (given, topics, decided) => {
        const hierarchy = hierarchyOf(12, given, given.slice(0, decided));
        const groups = groupTags(corpus, model, hierarchy, topics);
        expect(groups.flatMap(names).sort()).toEqual(model.labels.toSorted());
        for (const { top, tags } of groups.flat()) expect(tags).toContain(top);
        if (decided === 0) expect(groups).toHaveLength(Math.min(topics, 12));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
