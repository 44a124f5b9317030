import { describe, expect, test } from "vitest";
import { readCatalogue } from "../../pipeline/catalogue/read-catalogue.js";
import { folderWith, readSample, recordsOf } from "./sample-files.js";

const api = (name) => ({ name, description: `About ${name}`, url: `https://example.org/${name}` });
const [sky, rain, rooms] = ["Sky", "Rain", "Rooms"].map(api);
const tagsByName = (records) => Object.fromEntries(records.map(({ name, tags }) => [name, tags]));
const byName = (...apis) => Object.fromEntries(apis.map(({ name, ...rest }) => [name, rest]));
const table = (...apis) =>
  [
    "API | Description",
    "---|---",
    ...apis.map(({ name, description, url }) => `| [${name}](${url}) | ${description} |`),
  ].join("\n");

describe("a group becomes a tag", () => {
  const listed = (key, holder, more) => [
    { [key]: "Weather", ...more, [holder]: [sky, rain] },
    { [key]: "Empty", ...more, [holder]: [] },
    { [key]: "Data", ...more, [holder]: [rooms] },
  ];
  test.each([
    ["a list of groups", "a.json", listed("name", "apis")],
    ["described groups", "a.json", listed("title", "items", { description: "Some APIs" })],
    ["groups under a key", "a.json", { title: "All", description: "Ours", categories: listed("category", "entries") }],
    ["a map of lists", "a.json", { Weather: [sky, rain], Data: [rooms] }],
    ["a map under a key", "a.json", { version: 2, apis: { Weather: [sky, rain], Data: [{ ...rooms, tags: [] }] } }],
    ["a map under categories", "a.json", { categories: { Weather: [sky, rain], Data: [rooms] } }],
    ["a map of groups", "a.json", { Weather: { description: "Skies", apis: [sky, rain] }, Data: { apis: [rooms] } }],
    ["a map of maps", "a.json", { Weather: byName(sky, rain), Data: byName(rooms) }],
    [
      "headings",
      "a.md",
      `# Free APIs\n## Index\n### Weather\n${table(sky, rain)}\n\n\`\`\`\n# No\n\`\`\`\n### ☀ Data\n${table(rooms)}`,
    ],
    [
      "headings, in lines that a terminal has coloured",
      "a.md",
      `## Weather\n${table(sky, rain)}\n\n## Data\n${table(rooms)}`.replace(/^.+$/gm, "\x1b[32m$&\x1b[0m"),
    ],
  ])("%s", async (_case, name, content) => {
    const records = await recordsOf(name, content);
    expect(tagsByName(records)).toEqual({ Sky: ["Weather"], Rain: ["Weather"], Rooms: ["Data"] });
    expect(records[0]).toMatchObject(sky);
  });

  test("at every level, beside the API's own tags", async () => {
    const content = [
      { name: "Nature", subcategories: [{ name: "Weather", apis: [{ ...sky, tags: ["Free"] }] }], apis: [rain] },
    ];
    expect(tagsByName(await recordsOf("a.json", content))).toEqual({
      Sky: ["Free", "Nature", "Weather"],
      Rain: ["Nature"],
    });
  });

  test("also where it is named like a field, or is a file of its own", async () => {
    const records = await recordsOf("a.json", { Content: [sky], Topics: [rain], Product: [rooms] });
    expect(tagsByName(records)).toEqual({ Sky: ["Content"], Rain: ["Topics"], Rooms: ["Product"] });
    expect(tagsByName(await recordsOf("a.json", { category: "Weather", apis: [sky] }))).toEqual({ Sky: ["Weather"] });
  });

  test("but an API's own services and endpoints are no group", async () => {
    const content = [
      { ...sky, services: [rain] },
      { name: "Rooms", endpoints: [rain] },
    ];
    expect(tagsByName(await recordsOf("a.json", content))).toEqual({ Sky: [], Rooms: [] });
  });
});

test("a mapping with its own name and description is the record, whatever else it lists", async () => {
  const more = {
    Resources: [{ Description: "A bucket", Name: "files" }],
    DataAtWork: {
      Tutorials: [{ Title: "Start", Description: "How", Tags: ["x"] }],
      Publications: [{ Title: "Paper" }],
    },
  };
  const folder = folderWith({
    "a.yaml": { Name: "A", Description: "One", Tags: ["t"], ...more },
    "b.yaml": { Name: "B", Description: "Two", ...more },
  });
  for (const options of [{}, { recordsAt: "." }]) {
    expect(tagsByName((await readCatalogue(folder, options)).records)).toEqual({ A: ["t"], B: [] });
  }
});

test("what lies among specifications is skipped and counted, and a broken specification is not", async () => {
  const specification = (title) => `openapi: 3.1.0\ninfo: {title: ${title}}`;
  const schema = { type: "object", properties: { id: { type: "string", description: "Its number" } } };
  const files = {
    "a.yaml": specification("A"),
    "common.yaml": { sent: schema, lost: schema },
    "overlay.yaml": { overlay: "1.0.0", info: { title: "Fix", description: "Mends" }, actions: [{ target: "$" }] },
    "paths.yaml": { get: { summary: "List", description: "Lists", tags: ["x"], responses: {} } },
    "chart.yaml": "name: {{ .Name }\ndescription: [",
    "README.md": "| Name | Description |\n|---|---|\n| limit | How many |",
  };
  expect(await readCatalogue(folderWith(files))).toMatchObject({ records: [{ name: "A" }], otherFiles: { length: 5 } });
  await expect(readCatalogue(folderWith({ ...files, "b.yaml": specification("[B") }))).rejects.toThrow(
    "b.yaml, line 2",
  );
});

test.each([
  ["a.csv", "tags,name,description\nx,A,One\ny,,\nz\n", "2 empty rows left out (first: line 3)"],
  ["a.jsonl", '{"name":"A","tags":["x"]}\n{"tags":["y"]}', "1 empty row left out (first: line 2)"],
])("a row of %s with only a tag is empty", async (name, text, note) => {
  const { records, notes } = await readSample(name, text);
  expect(tagsByName(records)).toEqual({ A: ["x"] });
  expect(notes[0]).toContain(note);
});

test("APIs.json may be a page's front matter", async () => {
  const matter = JSON.stringify({ name: "Acme", description: "Us", specificationVersion: "0.16", apis: [sky, rain] });
  expect(tagsByName(await recordsOf("a.md", `---\n${matter}\n---\nWelcome`))).toEqual({ Sky: [], Rain: [] });
});

test("a title beats a name that is a slug, and no other", async () => {
  const names = async (rows) => (await recordsOf("a.json", rows)).map(({ name }) => name);
  expect(
    await names([
      { name: "bus-stops", title: "Bus stops" },
      { name: "trees", title: "" },
    ]),
  ).toEqual(["Bus stops", "trees"]);
  expect(await names([{ name: "Bus stops", title: "All the stops" }])).toEqual(["Bus stops"]);
});

test.each([
  "API名称,API描述,API分类",
  "API-Name,API-Beschreibung,API-Kategorie",
  "Nom de l'API,Description de l’API,Catégories du service",
  "Nombre del servicio,Descripción de la API,Etiquetas",
  "Название API,Описание сервиса,Теги",
  "APIの名前,サービス説明,APIタグ",
])("the header %s is known", async (header) => {
  expect(await recordsOf("a.csv", `${header}\nA,One,x\n`)).toEqual([{ name: "A", description: "One", tags: ["x"] }]);
});

test("OpenAPI 3.2's badges and audiences are no subjects, and its new operations are read", async () => {
  const paths = {
    "/": { query: { summary: "Find", tags: ["beta", "books"] }, additionalOperations: { COPY: { summary: "Copy" } } },
  };
  const tags = [
    { name: "beta", kind: "badge" },
    { name: "partners", kind: "audience" },
  ];
  const read = (declared) => recordsOf("a.json", { openapi: "3.2.0", info: { title: "A" }, paths, tags: declared });
  expect(await read([...tags, { name: "shop", kind: "nav" }])).toMatchObject([
    { description: "Find\nCopy", tags: ["shop"] },
  ]);
  expect(await read(tags)).toMatchObject([{ tags: ["books"] }]);
});

test("a YAML set is a list, and an ordered map a map", async () => {
  expect(await recordsOf("a.yaml", "- name: A\n  tags: !!set {x, y}\n- !!omap [name: B, tags: [z]]")).toMatchObject([
    { name: "A", tags: ["x", "y"] },
    { name: "B", tags: ["z"] },
  ]);
});
