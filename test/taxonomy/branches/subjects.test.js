import { expect, test } from "vitest";
import { denseRow, normaliseRows, rowProducts } from "../../../pipeline/maths/dense.js";
import { labelsInUse } from "../../../pipeline/taxonomy/branches/label-use.js";
import { swapClusters } from "../../../pipeline/taxonomy/branches/swaps.js";
import { wordVectors } from "../../../pipeline/text/word-profiles.js";

const unitRows = (rows) =>
  normaliseRows({ width: rows[0].length, height: rows.length, values: Float32Array.from(rows.flat()) });

test("a subject that was cut in two gives up a cluster to one that had none", () => {
  const [java, rest, media, sports] = [
    [1, 0.1, 0],
    [1, -0.1, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const rows = unitRows([java, java, java, rest, rest, rest, media, media, media, sports]);
  const clusters = Int32Array.of(0, 0, 0, 1, 1, 1, 2, 2, 2, 2);
  swapClusters(rows, new Array(10).fill(1), rowProducts(rows, rows), clusters, 3);
  expect(Array.from(clusters, (cluster) => clusters.indexOf(cluster))).toEqual([0, 0, 0, 0, 0, 0, 6, 6, 6, 9]);
});

test("a label lies with the APIs that use its words", () => {
  const words = wordVectors(
    ["hotel rooms", "hotel prices", "share prices"].map((description) => ({ description, tags: [] })),
  );
  const apis = unitRows([
    [1, 0],
    [1, 0],
    [0, 1],
  ]);
  const { vectors, apisWithWordsOf } = labelsInUse(["Hotels", "Hotel Prices", "Zebras"], words, apis);
  expect([0, 2].map((label) => [...denseRow(vectors, label)])).toEqual([
    [1, 0],
    [0, 0],
  ]);
  expect([0, 1, 2].map(apisWithWordsOf)).toEqual([[0, 1], [1], []]);
});
