import { expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { denseRows, normaliseRows, pickRows } from "../../pipeline/maths/dense.js";
import { fitSenseModel, readSense } from "../../pipeline/suggest/model/sense-model.js";

test("leaving an API out in closed form agrees with training without it", () => {
  const random = seededRandom(1);
  const rows = (height) =>
    normaliseRows({ ...denseRows(height, 6), values: Float32Array.from({ length: height * 6 }, () => random() - 0.5) });
  const senses = { apis: rows(30), concepts: rows(3) };
  const tags = Array.from({ length: 30 }, (_, api) => [api % 3]);
  const fit = (byApi) => fitSenseModel(senses, { labels: [[], [], []], tags: byApi });
  const own = pickRows(senses.apis, [4]);
  const [closed, naive] = [readSense(fit(tags), own, tags[4]), readSense(fit(tags.with(4, [])), own, [])];
  for (const tag of [0, 1, 2]) {
    expect(closed.fits[tag]).toBeCloseTo(naive.fits[tag], 4);
    expect(closed.toMean(tag)).toBeCloseTo(naive.toMean(tag), 4);
  }
});
