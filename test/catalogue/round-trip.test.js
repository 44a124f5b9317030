import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { stringify as toYaml } from "yaml";
import { recordsOf } from "./sample-files.js";

const awkward = [
  "id",
  "name",
  "tags",
  "007",
  "1.10",
  "true",
  "no",
  "é",
  "地図",
  "🙂",
  "C++",
  "R&D",
  "it's",
  '5"',
  "a:b",
];
const word = fc.oneof(fc.constantFrom(...awkward), fc.stringMatching(/^[a-zA-Z]{5,8}$/));
const phrase = (...marks) =>
  fc
    .tuple(word, fc.array(fc.tuple(fc.constantFrom(" ", ...marks), word), { maxLength: 4 }))
    .map((parts) => parts.flat(2).join(""));
const record = fc.record({
  id: phrase(),
  name: phrase(", ", "; "),
  description: fc.oneof(fc.constant(""), phrase(", ", "; ", " | ", "\n", ' "', " < ")),
  tags: fc.uniqueArray(phrase(), { maxLength: 4 }),
});
const catalogues = fc.uniqueArray(record, { minLength: 1, maxLength: 8, selector: ({ id }) => id });

const header = ["id", "name", "description", "tags"];
const rows = (records, mark) => [
  header,
  ...records.map((api) => [api.id, api.name, api.description, api.tags.join(mark)]),
];
const writers = [
  ["a.csv", (records) => stringify(rows(records, ", "))],
  [
    "semicolons.csv",
    (records) =>
      stringify(rows(records, ";"), { delimiter: ";", bom: true, record_delimiter: "windows", quoted_match: "\n" }),
  ],
  ["a.tsv", (records) => Buffer.from(`\ufeff${stringify(rows(records, "|"), { delimiter: "\t" })}`, "utf16le")],
  ["a.xlsx", (records) => writeWorkbook(rows(records, "\n")).toBuffer()],
  ["a.json", (records) => JSON.stringify({ items: records })],
  ["a.jsonl", (records) => records.map((api) => JSON.stringify(api)).join("\n")],
  ["a.yaml", (records) => toYaml(records)],
  ["documents.yaml", (records) => records.map((api) => toYaml(api)).join("---\n")],
];

test.each(writers)("any records read back from %s", async (name, write) => {
  const readsBack = async (records) => {
    expect(await recordsOf(name, await write(records))).toEqual(records);
  };
  await fc.assert(fc.asyncProperty(catalogues, readsBack), { seed: 8, numRuns: 100 });
});

test("any record reads back from Markdown front matter", async () => {
  const readsBack = async (api) => {
    expect(await recordsOf("a.md", `---\n${toYaml(api)}---\n`)).toEqual([api]);
  };
  await fc.assert(fc.asyncProperty(record, readsBack), { seed: 8, numRuns: 100 });
});
