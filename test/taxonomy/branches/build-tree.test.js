import { expect, test } from "vitest";
import { seededRandom, tally } from "../../../pipeline/collections.js";
import { denseRows, normaliseRows } from "../../../pipeline/maths/dense.js";
import { buildTree } from "../../../pipeline/taxonomy/branches/build-tree.js";
import { facetsOf } from "../../../pipeline/taxonomy/branches/facets.js";
import { tagSpace } from "../../../pipeline/taxonomy/branches/tag-space.js";

const NOTHING = { parents: new Map(), facets: new Map() };

/** Random vectors and tags, with is-a edges that make long chains, huge families and cycles. */
function randomTree(seed, tagCount, settled = NOTHING) {
  const random = seededRandom(seed * 7919);
  const skewed = () => Math.floor(tagCount * random() ** 4);
  const rows = (height) =>
    normaliseRows({ width: 4, height, values: Float32Array.from({ length: 4 * height }, () => random() - 0.3) });
  const iris = Array.from({ length: tagCount }, (_, tag) => `t${tag}`);
  const tagsOfApis = iris.slice(0, seed % 2 ? tagCount : 3).map(() => [...new Set([skewed(), skewed(), skewed()])]);
  const learned = iris.flatMap((child, tag) => {
    const parent = iris[[tag - 1, 0, skewed(), -1][Math.floor(4 * random())]];
    return parent && parent !== child ? { child, parent, probability: random() } : [];
  });
  const space = tagSpace(iris, tagsOfApis, { apis: rows(tagsOfApis.length), labels: rows(tagCount) });
  const apis = tagsOfApis.map(() => ({ description: "", tags: [] }));
  return buildTree(iris, space, { facets: facetsOf(space, apis), given: new Map(), settled, learned }).places;
}

function pathsOf({ parents }) {
  const paths = new Map();
  for (const [tag, parent] of parents) paths.set(tag, [...(parent === null ? [] : paths.get(parent)), tag]);
  return paths;
}

test.each([1, 2, 3, 7, 40, 300, 1500].flatMap((size) => [1, 2].map((seed) => [size, seed])))(
  "%i tags (seed %i) all get a place within the limits, and keep their branch whatever comes later",
  (size, seed) => {
    const first = randomTree(seed, size);
    const second = randomTree(seed + 2, 2 * size, first);
    for (const places of [first, second]) {
      const widths = tally(places.parents.values());
      expect(places.parents.size).toBe(places === first ? size : 2 * size);
      expect(widths.get(null)).toBeLessThanOrEqual(30);
      expect(Math.max(...widths.values())).toBeLessThanOrEqual(40);
      expect(Math.max(...Array.from(pathsOf(places).values(), ({ length }) => length))).toBeLessThanOrEqual(6);
    }
    const later = pathsOf(second);
    expect([...pathsOf(first)].filter(([tag, [top]]) => later.get(tag)[0] !== top)).toEqual([]);
  },
);

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "a tree that is built again from the same evidence stays as it is (seed %i)",
  (seed) => {
    const first = randomTree(seed, 600);
    expect(randomTree(seed, 600, first).parents).toEqual(first.parents);
  },
);

test("tags that are found in every subject get one branch, and tie no subjects together", () => {
  const labels = ["Deprecated", "Beta", "Items", ...Array.from({ length: 8 }, (_, tag) => `subject${tag % 4}-${tag}`)];
  const tagsOfApis = Array.from({ length: 96 }, (_, api) => [api % 3, 3 + (api % 8)]);
  const values = Float32Array.from({ length: 4 * 96 }, (_, at) => (at % 4 === (at >> 2) % 4 ? 3 : -1));
  const vectors = { apis: normaliseRows({ width: 4, height: 96, values }), labels: denseRows(labels.length, 4) };
  const apis = tagsOfApis.map(() => ({ description: "", tags: [] }));
  const space = tagSpace(labels, tagsOfApis, vectors);
  const sources = { facets: facetsOf(space, apis), given: new Map(), settled: NOTHING, learned: [] };
  const { places } = buildTree(labels, space, sources);
  const paths = pathsOf(places);
  expect([...places.facets]).toEqual([["Deprecated", "general"]]);
  for (const label of labels)
    expect(paths.get(label)[0].split("-")[0]).toBe(/^subject\d/.exec(label)?.[0] ?? "Deprecated");
});
