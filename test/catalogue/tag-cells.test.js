import { expect, test } from "vitest";
import { recordsOf } from "./sample-files.js";

const lists = [["maps", "open data", "travel"], ["sms", "voice"], ["open data", "maps", "big data"], ["travel"]];
const table = (header, cells) =>
  [header, ...cells.map((cell, index) => `api ${index},Does things,"${cell.replaceAll('"', '""')}"`)].join("\n");
const tagsIn = async (cells, header = "name,description,tags") =>
  (await recordsOf("a.csv", table(header, cells))).map(({ tags }) => tags);
const each = (tags, before, after = before) => tags.map((tag) => before + tag + after);

test.each([
  ["PostgreSQL", (tags) => `{${tags.map((tag) => (tag.includes(" ") ? `"${tag}"` : tag))}}`],
  ["JSON objects", (tags) => JSON.stringify(tags.map((name, id) => ({ id, name })))],
  ["Python objects", (tags) => `[${each(tags, "{'id': 'x', 'name': '", "'}").join(", ")}]`],
  ["Python 2", (tags) => `[${each(tags, "u'", "'").join(", ")}, None]`],
  ["NumPy", (tags) => `[${each(tags, "'").join(" ")}]`],
  ["a tuple", (tags) => `(${each(tags, "'").join(", ")},)`],
  ["R", (tags) => `c(${each(tags, '"').join(", ")})`],
  ["angle brackets", (tags) => each(tags, "<", ">").join("")],
  ["quotes", (tags) => each(tags, '"').join(", ")],
  ...[";#", "<br>", "+", "#", "، "].map((mark) => [mark, (tags) => tags.join(mark)]),
])("tags are read from a cell written with %s", async (_style, write) => {
  expect(await tagsIn(lists.map(write))).toEqual(lists);
});

test("quotes keep a separator inside a tag", async () => {
  expect(await tagsIn(['maps,"Food, drink"', "maps,sms"])).toEqual([
    ["maps", "Food, drink"],
    ["maps", "sms"],
  ]);
});

test("marks and brackets that belong to a tag stay", async () => {
  const cells = ["C#", "C++", "(beta)", "LGBTQ+", "Women's health", '5" disks', "a+b"];
  expect(await tagsIn(cells)).toEqual(cells.map((cell) => [cell]));
});

test("spaces separate lists of words, but not phrases", async () => {
  const words = ["maps", "sms", "voice", "travel", "open-data"];
  const triples = words.flatMap((_word, start) =>
    [1, 2].map((step) => [0, 1, 2].map((at) => words[(start + at * step) % 5])),
  );
  expect(await tagsIn(triples.map((tags) => tags.join(" ")))).toEqual(triples);
  const phrases = triples.map(([first, second]) => `${first} and ${second}`);
  expect(await tagsIn(phrases)).toEqual(phrases.map((phrase) => [phrase]));
});

test.each([
  "Nom,Description,Catégorie",
  "Name,Beschreibung,Stichwörter",
  "Nome,Descrição,Palavras-chave",
  "Название,Описание,Теги",
  "名称,描述,标签",
  "名前,説明,タグ",
  "이름,설명,태그",
  "title,notes,tag_string",
  "ServiceName,ServiceDescription,ServiceClassification",
  "name,description,Tags / Keywords",
  "name,description,tags/0/name",
])("the columns %s are understood", async (header) => {
  expect(await recordsOf("a.csv", table(header, ["maps; sms"]))).toEqual([
    { name: "api 0", description: "Does things", tags: ["maps", "sms"] },
  ]);
});
