import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyTags } from "../../pipeline/actions/apply.js";
import { decide } from "../../pipeline/actions/decide.js";
import { edit } from "../../pipeline/actions/edits.js";
import { exportCatalogue } from "../../pipeline/actions/export-catalogue.js";
import { importSources } from "../../pipeline/actions/import.js";
import { workspace } from "../support/project.js";

const labels = ["Hotels", "Machine Learning", "Travel", "Spam", "Colour"];
const scheme = labels
  .map(
    (label, at) =>
      `<urn:c${at}> a <http://www.w3.org/2004/02/skos/core#Concept>; <http://www.w3.org/2004/02/skos/core#prefLabel> "${label}".`,
  )
  .join("\n");
const tagging = (verdict, api, concept) => ({ type: "tag", verdict, api, concept });

/** The API "Pay" gains Machine Learning and loses Spam. */
async function reviewed(name, content, options) {
  const { project, write, folder } = workspace();
  const file = write(name, content);
  await importSources(project, [write("scheme.ttl", scheme)], { as: "ontology" });
  await importSources(project, [file], options);
  const refusals = /spam/i.test(content) ? [tagging("reject", "Pay", "Spam")] : [];
  await decide(project, [tagging("accept", "Pay", "Machine Learning"), ...refusals]);
  return { project, file, folder, write };
}

/** In a sample, «old→new» is all that may change. */
const sides = (sample) => [0, 1].map((side) => sample.replace(/«([^→]*)→([^»]*)»/g, (_all, ...both) => both[side]));

const backstage = "apiVersion: backstage.io/v1alpha1\nkind: API\nmetadata:\n  name: pay   # ours\n";
const openApi = "openapi: 3.1.0\ninfo:\n  title: Pay\n";

describe("only the tags change, once", () => {
  test.each([
    [
      "Backstage",
      "a.yaml",
      `# Ours\n${backstage}  tags:\n    - «hotel→hotels» # main\n«    - spam\n→»    - 'travel'\n«→    - 'machine-learning'\n»\nspec: {}\n---\nkind: Group\n`,
    ],
    [
      "Backstage without tags",
      "a.yaml",
      `${backstage}  description: >\n    Takes\n    cards\n«→  tags:\n    - machine-learning\n»  # end\nspec: {}`,
    ],
    ["Backstage with empty tags", "a.yaml", `${backstage}  tags:«→ [machine-learning]» # none\nspec: {}`],
    [
      "OpenAPI and its operations",
      "a.yaml",
      `${openApi}tags:\n- name: «hotel→Hotels»\n  description: Rooms\n«- name: spam\n  description: Unused\n→- name: Machine Learning\n»x-tagGroups: [{name: All, tags: [«hotel→Hotels»]}]\npaths:\n  /a:\n    get:\n      tags: ["«hotel→Hotels»", other]\n      callbacks: {c: {/b: {post: {tags: [«hotel→Hotels»]}}}}\n`,
    ],
    [
      "OpenAPI that declares no tags",
      "a.yaml",
      `${openApi}paths: {/a: {get: {tags: [«travel→Travel»]}}}\n«→tags:\n  - name: Travel\n  - name: Machine Learning\n»`,
    ],
    [
      "OpenAPI's categories",
      "a.json",
      '{"openapi":"3.0.0","info":{"title":"Pay","x-tags":[«"spam",→»"«hotel→Hotels»"«→,"Machine Learning"»]},"tags":[{"name":"hotel"}]}',
    ],
    [
      "AsyncAPI 3",
      "a.yaml",
      "asyncapi: 3.0.0\ninfo:\n  title: Pay\n  tags:\n    - $ref: '#/components/tags/h'\n«→    - name: Machine Learning\n»components:\n  tags:\n    h: {name: «hotel→Hotels»}\n",
    ],
    [
      "APIs.json",
      "a.json",
      '{\n\t"specificationVersion": "0.14", "tags": ["hotel"],\n\t"apis": [{\n\t\t"name": "Pay",\n\t\t"tags": [\n\t\t\t"«HOTELS→Hotels»",\n\t\t\t"«spam→Machine Learning»"\n\t\t]\n\t}]\n}',
    ],
    [
      "front matter",
      "a.md",
      "---\ntitle: Pay\ntags: [«hotel→Hotels», «hotels, spam→Machine Learning»] # ours\n---\ntags: hotel\n",
    ],
    [
      "JSON without tags",
      "a.json",
      '[\n  {\n    "name": "Pay",\n    "id": 12345678901234567890«→,\n    "tags": ["Machine Learning"]»\n  },\n  {"name": "B", "tags": [{"id": 1.0, "name": "«hotel→Hotels»"}]}\n]\n',
    ],
    [
      "JSON Lines with cells",
      "a.jsonl",
      '{"name": "Pay", "tags": "«spam; hotel→Hotels; Machine Learning»"}\n\n{"name": "B", "tags": "«travel→Travel»;x"}\n',
    ],
    [
      "YAML that shares a list",
      "a.yaml",
      "- {name: Pay, tags: [«spam→Machine Learning»]}\n- name: B\n  tags: &t\n  - «hotel→Hotels»\n- name: C\n  tags: *t\n",
    ],
    [
      "CSV",
      "a.csv",
      'Our APIs\n\nname,tags,description\n"Pay","«spam, hotel→Hotels, Machine Learning»","Two\nlines"\nB,«travel→Travel»,5" disk\nC,"[\'«hotel→Hotels»\', \'x\']",\n',
    ],
    ["CSV without tags", "a.csv", "name;description;owner«→;tags»\nPay;One«→;;Machine Learning»\nB;Two;us«→;»"],
    ["rows of one API", "a.tsv", "id\tname\ttags\n1\tPay\t«spam→Machine Learning»\n1\tPay\t«hotel→Hotels»\n"],
  ])("in %s", async (_format, name, sample) => {
    const [before, after] = sides(sample);
    const { project, file } = await reviewed(name, before);
    expect(await applyTags(project, [file])).toMatchObject({ written: false, files: [{ file }], left: [] });
    expect(readFileSync(file, "utf8")).toBe(before);
    await applyTags(project, [file], { write: true });
    expect(readFileSync(file, "utf8")).toBe(after);
    expect(await applyTags(project, [file], { write: true })).toMatchObject({ files: [], left: [] });
  });

  test.each([
    ["utf8", "\ufeff", undefined],
    ["utf16le", "\ufeff", undefined],
    ["latin1", "", "windows-1252"],
  ])("in %s with Windows line ends", async (bytes, mark, encoding) => {
    const sample = `${mark}# Café\r\nname: Pay\ntags:\r\n  - «hotel→Hotels»\r\n«→  - Machine Learning\r\n»x: 1\r\n`;
    const [before, after] = sides(sample).map((text) => Buffer.from(text, bytes));
    const { project, file } = await reviewed("a.yaml", before, { encoding });
    await applyTags(project, [file], { write: true });
    expect(readFileSync(file)).toEqual(after);
  });
});

test("a guess is written only once a person has accepted it, in a file and in an export", async () => {
  const rows = "name,description,tags\nPay,Paints,Color\nB,Beds,Inns\nC,Paints,Colour\n";
  const { project, file } = await reviewed("a.csv", rows);
  const written = async () => [(await applyTags(project, [file])).files[0].diff, await exportCatalogue(project)];
  for (const text of await written()) expect(text).toMatch(/Paints,"Color, Machine Learning".*\n ?B,Beds,Inns/);
  await edit(project, { edit: "merge", concept: "Inns", into: "Hotels" });
  await edit(project, { edit: "rename", concept: "Hotels", label: "Lodging" });
  for (const text of await written()) expect(text).toContain("B,Beds,Lodging");
});

test.each([
  [
    "a tag that an operation uses",
    `${openApi}tags: [{name: spam}]\npaths: {/a: {get: {tags: [spam]}}}`,
    'take off "spam"',
  ],
  [
    "operations in other files",
    `${openApi}tags: [{name: hotel}]\npaths: {/a: {$ref: a.yaml}}`,
    'change "hotel" to "Hotels"',
  ],
  ["a list that others share", "- {name: Pay, tags: &t [Travel]}\n- {name: B, tags: *t}", 'add "Machine Learning"'],
  ["a group", "- {name: hotel, apis: [{name: Pay, description: One}]}", 'change "hotel" to "Hotels"'],
])("what cannot be written is reported: %s", async (_case, text, wish) => {
  const { project, file } = await reviewed("a.yaml", text);
  expect((await applyTags(project, [file], { write: true })).left).toEqual([`${file}, line 1: ${wish}`]);
});

test("a Backstage export has Backstage's tags, and a file keeps its link and permissions", async () => {
  const { project, file, folder } = await reviewed("a.yaml", `${backstage}  tags: [hotel]\n`);
  expect(JSON.parse(await exportCatalogue(project, { format: "json" }))).toMatchObject([
    { tags: ["hotels", "machine-learning"], file: "a.yaml" },
  ]);
  const link = join(folder, "link.yaml");
  symlinkSync(file, link);
  chmodSync(file, 0o660);
  await applyTags(project, [link], { write: true });
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o660]);
  expect(readFileSync(file, "utf8")).toContain("[hotels, machine-learning]");
});

test("git applies the diff, with the same result", async () => {
  const rows = Array.from(
    { length: 30 },
    (_, at) => `- name: ${at ? `N${at}` : "Pay"}\n  tags:\n  - ${at % 7 < 2 ? "hotel" : "Travel"}`,
  );
  const { project, file, folder } = await reviewed("a.yaml", rows.join("\n"));
  const input = (await applyTags(project, [file])).files[0].diff.replace(/^(---|\+\+\+) ([ab]).*/gm, "$1 $2/a.yaml");
  execFileSync("git", ["apply"], { cwd: folder, input });
  expect(readFileSync(file, "utf8")).toContain("Machine Learning");
  expect((await applyTags(project, [file])).files).toEqual([]);
});

test("a kill leaves every file whole", async () => {
  const { project, folder, write } = await reviewed("a.csv", "name,tags\nPay,hotel\n");
  const [before, after] = sides(`name: A\ndescription: ${"word ".repeat(2000)}\ntags: [«hotel→Hotels»]\n`);
  const files = Array.from({ length: 80 }, (_, at) => write(`apis/${at}.yaml`, before));
  const child = spawn(process.execPath, [
    "dist/cli/main.js",
    "apply",
    join(folder, "apis"),
    "--write",
    "--project",
    project.folder,
  ]);
  const watcher = watch(join(folder, "apis"), (_event, name) => name.endsWith(".yaml") && child.kill("SIGKILL"));
  await once(child, "close");
  watcher.close();
  const texts = () => new Set(files.map((file) => readFileSync(file, "utf8")));
  expect([...texts()].filter((text) => text !== before)).toEqual([after]);
  await applyTags(project, [join(folder, "apis")], { write: true });
  expect([...texts()]).toEqual([after]);
});
