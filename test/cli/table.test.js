import { expect, test } from "vitest";
import { table } from "../../pipeline/cli/output.js";

test("a table lines up ideographs, combining marks and emoji by the columns that they take", () => {
  const rows = [
    ["天気予報", 1],
    ["cafe\u0301", 20],
    ["🚀", 300],
  ];
  expect(table(["Tag", "APIs"], rows)).toEqual([
    "Tag       APIs",
    "天気予報     1",
    "cafe\u0301        20",
    "🚀         300",
  ]);
});
