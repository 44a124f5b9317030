import { seededRandom } from "../../dist/collections.js";
import { normaliseRows } from "../../dist/maths/dense.js";
import { buildTree } from "../../dist/taxonomy/branches/build-tree.js";
import { facetsOf } from "../../dist/taxonomy/branches/facets.js";
import { tagSpace } from "../../dist/taxonomy/branches/tag-space.js";

export const once = true;

/** The tags of each API: a few, of which one is its own; or all on one API. */
const SHAPES = {
  "free tags": (tags, random) =>
    tags.map((own) => [...new Set([own, ...[1, 2, 3, 4].map(() => Math.floor(tags.length * random() ** 4))])]),
  "tags on one API": (tags) => [tags, ...tags.slice(0, 300).map((tag) => [tag])],
};

/** A first tree at two sizes, so that growth shows. */
export default async function (bench) {
  for (const [shape, tagsOf] of Object.entries(SHAPES)) {
    for (const size of [5_000, 50_000]) {
      const random = seededRandom(size);
      const rows = (height) =>
        normaliseRows({
          width: 100,
          height,
          values: Float32Array.from({ length: 100 * height }, () => random() - 0.5),
        });
      const labels = Array.from({ length: size }, (_, tag) => `tag${tag}`);
      const tagsOfApis = tagsOf([...labels.keys()], random);
      const vectors = { apis: rows(tagsOfApis.length), labels: rows(size) };
      const apis = tagsOfApis.map(() => ({ description: "", tags: [] }));
      const sources = { given: new Map(), settled: { parents: new Map(), facets: new Map() }, learned: [] };
      const build = () => {
        const space = tagSpace(labels, tagsOfApis, vectors);
        return buildTree(labels, space, { ...sources, facets: facetsOf(space, apis) });
      };
      await bench.warm(`tree of ${size} ${shape}`, "library", build, { repeat: 1 });
    }
  }
}
