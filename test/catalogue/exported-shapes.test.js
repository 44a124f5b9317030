import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { recordsOf } from "./sample-files.js";

const records = [
  { name: "Maps", description: "Draws", tags: ["geo", "roads"] },
  { name: "Pay", description: "Charges", tags: ["cards"] },
];
const columns = Object.keys(records[0]);
const data = records.map(Object.values);
const byColumn = (shape) => Object.fromEntries(columns.map((key) => [key, shape(records.map((row) => row[key]))]));
const withTags = (wrap) => records.map((row) => ({ ...row, tags: wrap(row.tags.map((name) => ({ name }))) }));

test.each([
  ["columns by row number", byColumn((cells) => ({ ...cells }))],
  ["columns as lists", byColumn((cells) => cells)],
  ["columns and data", { columns, index: [0, 1], data }],
  ["lists under a header", [columns, ...data]],
  ["a sheet's values", { range: "A1:C3", values: [columns, ...data] }],
  ["GraphQL nodes", withTags((nodes) => ({ totalCount: 2, nodes }))],
  ["GraphQL edges", withTags((tags) => ({ edges: tags.map((topic) => ({ cursor: "x", node: { topic } })) }))],
  ["JSON:API relations", withTags((tags) => ({ data: tags.map((attributes) => ({ id: 1, attributes })) }))],
  ["capitalised keys", withTags((tags) => tags.map(({ name }) => ({ Id: 1, Name: name })))],
  ["translations", records.map((row) => ({ ...row, name: { de: "Name", "en-GB": row.name } }))],
  [
    "APIs.json's tags as text",
    { specificationVersion: "0.14", apis: withTags((tags) => tags.map(({ name }) => name).join(", ")) },
  ],
])("JSON is read with %s", async (_shape, content) => {
  expect(await recordsOf("a.json", content)).toEqual(records);
});

test("a category that is merged down a sheet tags every row beside it", async () => {
  const rows = [
    ["Category", "Name"],
    [{ value: "geo", rowSpan: 2 }, "Maps"],
    [null, "Routes"],
    [null, "Other"],
  ];
  const read = await recordsOf("a.xlsx", await writeWorkbook(rows).toBuffer());
  expect(read.map(({ tags }) => tags)).toEqual([["geo"], ["geo"], []]);
});
