import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RowWriter, valueAt } from "../../pipeline/maths/sparse.js";
import { heldOutReport, rankingQuality } from "../../pipeline/suggest/held-out.js";
import { ClassifierTrainer } from "../../pipeline/suggest/model/classifier.js";
import { planCourse } from "../../pipeline/suggest/model/lessons.js";
import { Suggester } from "../../pipeline/suggest/suggester.js";
import { apiWords } from "../../pipeline/suggest/text/words.js";
import { LABELS, plantedApis, taggingOf, trained } from "./planted.js";

const ask = ({ suggester }, description, top = 5) => suggester.forText(apiWords({ description }), top);

describe("the suggester", () => {
  test.each([15, 200])("learns from %i APIs, and names the words as they were typed", (size) => {
    const [best] = ask(trained(plantedApis(size)), "This service provides Songs, albums and playlists");
    expect(LABELS[best.tag]).toBe("Music");
    expect(best.words.slice(0, 3).sort()).toEqual(["albums", "playlists", "songs"]);
  });

  test("finds a tag that one API has", () => {
    const rare = { id: "rare", description: "Tide tables and harbour depths for sailors", tags: ["Marine"] };
    expect(ask(trained([...plantedApis(200), rare]), "Harbour tide heights")[0].tag).toBe(LABELS.length);
  });

  test("says nothing for unknown words, or for words that every API has", () => {
    const model = trained(plantedApis(200));
    expect(ask(model, "zzyzx qwerty")).toEqual([]);
    expect(ask(model, "This platform provides developers access")).toEqual([]);
  });

  test("is less sure of a known word among many unknown ones", () => {
    const model = trained(plantedApis(200, { stray: 0.4 }));
    expect(ask(model, "rain kiwi mango papaya guava")[0].score).toBeLessThan(ask(model, "rain")[0].score);
  });

  test("gives scores that come true as often as they say", () => {
    const model = trained(plantedApis(1000, { stray: 0.6 }));
    const outcomes = plantedApis(2000, { seed: 2, stray: 0.6 }).flatMap(({ description, tags }) =>
      ask(model, description).map(({ tag, score }) => ({ score, right: LABELS[tag] === tags[0] })),
    );
    const gaps = [0, 0.25, 0.5, 0.75].map((floor) =>
      outcomes
        .filter(({ score }) => score >= floor && score < floor + 0.25)
        .reduce((sum, { score, right }) => sum + score - right, 0),
    );
    const expectedCalibrationError = gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / outcomes.length;
    expect(expectedCalibrationError).toBeLessThan(0.05);
  });

  test("does not let an API vouch for its own wrong tag", () => {
    const apis = plantedApis(200);
    apis[0].tags = ["Music"];
    const scores = trained(apis).suggester.assess(0);
    expect(LABELS[scores[0].tag]).toBe("Weather");
    expect(scores.find(({ tag }) => LABELS[tag] === "Music").score).toBeLessThan(0.05);
  });

  test("is the same when trained again or loaded from a cache", () => {
    const apis = plantedApis(60, { stray: 0.3 });
    const first = trained(apis);
    const loaded = new Suggester(first.index, deserialize(serialize(trained(apis).model)), first.tagging);
    expect(ask({ suggester: loaded }, "rain on the route")).toEqual(ask(first, "rain on the route"));
  });

  test("gives any text distinct tags with falling probabilities", () => {
    const model = trained(plantedApis(60, { stray: 0.3 }));
    const word = fc.oneof(fc.constantFrom("rain", "card", "music", "hotels"), fc.string({ unit: "grapheme" }));
    const property = fc.property(fc.array(word), (words) => {
      const found = ask(model, words.join(" "), 3);
      const scores = found.map(({ score }) => score);
      expect(new Set(found.map(({ tag }) => tag)).size).toBe(Math.min(3, found.length));
      expect(scores.filter((score) => score >= 0 && score <= 1).sort((a, b) => b - a)).toEqual(scores);
    });
    fc.assert(property, { seed: 1 });
  });
});

test("a classifier reaches the optimum of a problem that can be solved by hand", () => {
  // One positive with one feature: the margin m solves m = 1 - slack * dual, with m = -1 + dual * (0.3 + 0.1).
  const features = { starts: Int32Array.of(0, 1), columns: Int32Array.of(0), values: Float32Array.of(1) };
  const [weights, heldOut] = [new RowWriter(), new RowWriter()];
  const bias = new ClassifierTrainer(features, 1, 1).fit(
    { positives: [0], negatives: [], refused: [] },
    weights,
    heldOut,
  );
  // Three of the four machines see the example.
  const dual = (3 / 4) * (2 / (0.4 + 0.8));
  expect(bias).toBeCloseTo(-1 + 0.1 * dual, 5);
  expect(valueAt(weights.finish(), 0, 0)).toBeCloseTo(0.3 * dual, 5);
  expect(valueAt(heldOut.finish(), 0, 0)).toBe(-1);
});

test("the newest verdicts are set aside from what is trained on", () => {
  const now = { labels: [["Sailing"], ["Maps"]], tags: [[1, 0], [1], []], rejected: [[], [], [1]] };
  const verdicts = [
    { api: 0, tag: 0, accepted: true, imported: false },
    { api: 2, tag: 1, accepted: false, imported: true },
  ];
  expect(planCourse(now, verdicts, 100)).toMatchObject({
    positions: [1, 0],
    current: { labels: [["Maps"], ["Sailing"]], tags: [[0, 1], [0], []], rejected: [[], [], [0]] },
    trained: { labels: [["Maps"]], tags: [[0], [0], [0]], rejected: [[], [], []] },
    lessons: [
      { api: 0, tag: 1, accepted: true },
      { api: 2, tag: 0, accepted: false },
    ],
  });
  expect(planCourse(now, verdicts, 3).lessons).toEqual([]);
});

describe("the held-out report", () => {
  test("has the figures of a worked example", () => {
    const quality = rankingQuality([
      { truth: [1, 2], ranked: [1, 7, 2, 8, 9] },
      { truth: [3], ranked: [4, 5, 6, 7, 8, 3] },
    ]);
    expect(quality.p1).toBe(0.5);
    expect(quality.r5).toBe(0.5);
    expect(quality.f1At5).toBeCloseTo((2 * 0.4 * 1) / (0.4 + 1) / 2);
    expect(quality.ndcgAt5).toBeCloseTo(1.5 / (1 + 1 / Math.log2(3)) / 2);
  });

  test("beats the baseline only where the texts tell the tags", () => {
    const reportFor = (apis) => heldOutReport(apis, taggingOf(apis));
    const telling = reportFor(plantedApis(300));
    expect(telling).toMatchObject({ trained: 240, heldOut: 60, suggester: { p1: 1 } });
    expect(telling.baseline.p1).toBeLessThan(0.3);
    expect(reportFor(plantedApis(300, { stray: 1 })).suggester.p1).toBeLessThan(0.35);
    expect(reportFor(plantedApis(9))).toBeUndefined();
  });
});
