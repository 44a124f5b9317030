import fc from "fast-check";
import { expect, test } from "vitest";
import { cutTopics } from "../../pipeline/topics/cut.js";

/** Tags 0 to 7, each heavier than the last. Even tags are alike, and so are odd ones. "1<0" puts 1 under 0; "1<<0" is a person's edge. */
function treeOf(edges, rejected = {}) {
  const tags = [0, 1, 2, 3, 4, 5, 6, 7];
  const edgeOf = (tag) => edges.split(" ").find((edge) => edge.startsWith(`${tag}<`));
  return {
    parents: tags.map((tag) => edgeOf(tag) && Number(edgeOf(tag).at(-1))),
    isDecided: tags.map((tag) => edgeOf(tag)?.includes("<<") ?? false),
    rejected: tags.map((tag) => rejected[tag] ?? []),
    weights: tags.map((tag) => 2 ** tag),
    profiles: { width: 2, height: 8, values: Float32Array.from(tags.flatMap((tag) => [tag % 2, 1 - (tag % 2)])) },
  };
}

test.each([
  ["a topic is a branch", "1<0 2<1 3<0 5<4 6<4 7<6", 2, "00004444"],
  ["the largest branch gives up its heaviest limb", "1<0 2<1 3<0 4<0 6<5 7<5", 3, "00004555"],
  ["a person's edge is never cut", "1<<0 2<1 3<<0 5<4 7<6", 8, "00204567"],
  ["the lightest joins the most alike", "2<0 3<1 6<4 7<5", 2, "45454545"],
  ["no join goes against a rejection", "2<0 3<1 6<4 7<5", 3, "11114545", { 2: [4, 5] }],
])("%s", (_, edges, topics, names, rejected) => {
  expect(cutTopics(treeOf(edges, rejected), topics).join("")).toBe(names);
});

test("any tree gives the number of topics asked for, each named by one of its tags", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(9), { minLength: 8, maxLength: 8 }),
      fc.integer({ min: 1, max: 9 }),
      (above, topics) => {
        const edges = above.flatMap((parent, tag) => (parent < tag ? `${tag}<${parent}` : []));
        const names = cutTopics(treeOf(edges.join(" ")), topics);
        expect(new Set(names).size).toBe(Math.min(topics, 8));
        for (const name of names) expect(names[name]).toBe(name);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
