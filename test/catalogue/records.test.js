import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readCatalogue } from "../../pipeline/catalogue/read-catalogue.js";
import { folderWith, readSample, recordsOf } from "./sample-files.js";

const maps = { name: "Maps", description: "Draws maps", tags: ["geo", "a, b"] };
const pay = { name: "Pay", description: "Takes cards", tags: ["finance"] };

describe("records are found", () => {
  test.each([
    ["at the top", "a.json", [maps, pay]],
    ["under a key", "a.json", { count: 2, links: [{ href: "next" }], result: { entries: [maps, pay] } }],
    ["in a catalogue with a description", "a.json", { title: "All", description: "Ours", apis: [maps, pay] }],
    ["in wrappers", "a.json", { data: [{ attributes: maps }, { attributes: pay }] }],
    [
      "with keys in mixed case",
      "a.json",
      [maps, { Name: "Pay", Description: "Takes cards", Tags: [{ name: "finance" }] }],
    ],
    ["a line each", "a.jsonl", `${JSON.stringify(maps)}\n\n${JSON.stringify(pay)}\n`],
    ["a line each, in a .json file", "a.json", `${JSON.stringify(maps)}\n${JSON.stringify(pay)}`],
    ["in JSON named .txt", "a.txt", [maps, pay]],
    ["in YAML documents", "a.yml", `---\n${JSON.stringify(maps)}\n---\n${JSON.stringify(pay)}\n---\n`],
    ["in YAML with no extension", "apis", `# Ours\napis:\n- ${JSON.stringify(maps)}\n- ${JSON.stringify(pay)}`],
  ])("%s", async (_case, name, content) => expect(await recordsOf(name, content)).toEqual([maps, pay]));

  test("in a map, whose keys become ids", async () => {
    expect(await recordsOf("a.json", { m: maps, p: pay })).toEqual([
      { id: "m", ...maps },
      { id: "p", ...pay },
    ]);
  });

  test("one in a file, although it lists its endpoints", async () => {
    expect(await recordsOf("a.json", { ...maps, endpoints: [{ name: "tile", description: "A tile" }] })).toEqual([
      maps,
    ]);
  });

  test("under one of two keys that could hold them, only once the user has chosen", async () => {
    const content = { data: [maps], items: [pay] };
    await expect(readSample("a.json", content)).rejects.toThrow(/"data", "items".*--records-at/);
    expect(await recordsOf("a.json", content, { recordsAt: "items" })).toEqual([pay]);
  });

  test("in Markdown with front matter", async () => {
    const page = "---\ntitle: Maps\ntags: [geo]\n---\nDraws **maps**\nof [towns](https://example.org).\n";
    expect(await recordsOf("a.md", page)).toEqual([
      { name: "Maps", description: "Draws maps of towns.", tags: ["geo"] },
    ]);
  });
});

test("values stay as they were typed", async () => {
  const [fromYaml] = await recordsOf("a.yaml", "id: 007\nname: 1.10\ntags: [no, 1e3, True]");
  expect(fromYaml).toMatchObject({ id: "007", name: "1.10", tags: ["no", "1e3", "True"] });
  const [fromJson] = await recordsOf("a.json", '[{"id": 12345678901234567891, "name": "a: NaN ", "tags": NaN}]');
  expect(fromJson).toEqual({ id: "12345678901234567891", name: "a: NaN", description: "", tags: [] });
});

test.each([
  ["a.json", '[\n{"name": "A"},\n\n{"name": "B", "description": {"x": 1}},\n{"name": "C"}]', "line 4"],
  ["a.json", '{"x": [1],\n"apis": [{"name": "A"},\n7, {"name": "C"}]}', "line 3"],
  ["a.jsonl", '{"name": "A"}\n{"name": \n{"name": "C"}', "line 2"],
  ["a.yaml", "- name: A\n- name: [B, b]\n- name: C", "line 2"],
  ["a.yaml", "name: A\n---\nname: B\nname: b\n---\nname: C", "line 4"],
])("a broken record of %s is reported with its line, or skipped: %j", async (name, text, line) => {
  await expect(readSample(name, text)).rejects.toThrow(`${name}, ${line}: `);
  expect((await recordsOf(name, text, { skipInvalid: true })).map((record) => record.name)).toEqual(["A", "C"]);
});

test.each([
  ['[\n{"name": "A"},\n{"name": oops},\n{"name": "C"}\n]', 3],
  ['[\n{"name": "A"}\n{"name": "B"}\n]', 3],
  ['[\n{"name": "A"},\n', 2],
])("a JSON syntax error has its line: %j", async (text, line) => {
  await expect(readSample("a.json", text)).rejects.toThrow(`a.json, line ${line}: not valid JSON`);
});

describe("a folder", () => {
  const files = {
    "maps.json": maps,
    "more/pay.yaml": pay,
    "more/again.json": [pay],
    "README.md": "# Our APIs",
    "notes.txt": '[draft] "to do\nask, then decide',
    "logo.png": Buffer.from([0x89, 0x50]),
    "package.json": { name: "portal", description: "Our site", keywords: ["web"] },
    "schemas/pet.yaml": "title: Pet\ndescription: An animal\ntype: object",
    "schemas/parameters.yaml": "limit: {name: limit, in: query, description: How many, schema: {type: integer}}",
    "compose.yaml": "services: {web: {image: nginx, labels: [public]}}",
    "tsconfig.json": '{ /* strict */ "compilerOptions": {} }',
    "pom.xml": '<project xmlns="urn:maven"><name>site</name> text </project>',
    "settings.yml": "theme: dark",
    "sales.csv": "month,total\n1,2",
    "node_modules/x/api.json": { ...maps, name: "Installed" },
  };

  test("gives its catalogues and counts its other files", async () => {
    const reading = await readCatalogue(folderWith(files));
    expect(reading.records.map(({ name }) => name)).toEqual(["Maps", "Pay"]);
    expect(reading).toMatchObject({ duplicates: 1, otherFiles: { length: 11 } });
  });

  test("can be narrowed by a glob", async () => {
    const folder = folderWith(files);
    expect((await readCatalogue(join(folder, "**/*.yaml"))).records).toMatchObject([pay]);
    await expect(readCatalogue(join(folder, "*.xlsx"))).rejects.toThrow("no file matches");
  });

  test("with a broken catalogue is refused, unless that may be skipped", async () => {
    const folder = folderWith({ "a.json": maps, "b.json": '{"name": ' });
    await expect(readCatalogue(folder)).rejects.toThrow("b.json, line 1");
    expect(await readCatalogue(folder, { skipInvalid: true })).toMatchObject({
      records: [maps],
      invalid: { length: 1 },
    });
  });
});

describe("limits", () => {
  const levels = Array.from({ length: 12 }, (_, level) => `l${level + 1}: &l${level + 1} [${`*l${level},`.repeat(9)}]`);
  const entities = Array.from({ length: 12 }, (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(9)}">`);
  const deep = `${"[".repeat(5000)}${"]".repeat(5000)}`;

  test.each([
    ["a huge record", "a.json", [{ name: "A", description: "x".repeat(2_000_001) }], /limit of 2000000 characters/],
    ["too many tags", "a.json", [{ name: "A", tags: Array(10_001).fill("x") }], /limit of 10000 tags/],
    ["deep JSON", "a.json", `[{"name": "A", "extra": ${deep}}]`, /limit of 200 levels/],
    ["deep JSON-LD", "a.jsonld", `{"@context": {}, "extra": ${deep}}`, /limit of 200 levels/],
    ["deep YAML", "a.yaml", `name: A\nextra: ${deep}`, /limit of 200 levels/],
    ["deep YAML blocks", "a.yaml", `${"- ".repeat(5000)}x`, /limit of 200 levels/],
    ["deep XML", "a.rdf", `<?xml version="1.0"?>${"<a>".repeat(5000)}`, /limit of 200 levels/],
    ["too many YAML values", "a.yaml", `[${"a,".repeat(1_500_001)}]`, /limit for YAML/],
    ["circular YAML", "a.yaml", "&self {name: A, extra: *self}", /limit of 200 levels/],
    ["multiplying YAML aliases", "a.yaml", `l0: &l0 x\n${levels.join("\n")}`, /aliases/],
    ["multiplying XML entities", "a.rdf", `<!DOCTYPE r [<!ENTITY e0 "x">${entities.join("")}]><r/>`, /entities/],
  ])("refuse %s", (_case, name, content, message) => expect(readSample(name, content)).rejects.toThrow(message));

  test("allow ordinary YAML aliases", async () => {
    const rows = Array.from({ length: 500 }, (_, index) => `- {<<: *base, name: n${index}}`);
    const records = await recordsOf("a.yaml", ["- &base {name: first, tags: [x]}", ...rows].join("\n"));
    expect(records[500]).toEqual({ name: "n499", description: "", tags: ["x"] });
  });
});
