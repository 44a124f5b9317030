import { cpSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { search } from "../../pipeline/actions/search.js";
import { duplicates, similar } from "../../pipeline/actions/similar.js";
import { suggest, suggestForApis } from "../../pipeline/actions/suggest.js";
import { workspace } from "../support/project.js";

const MODEL = "Xenova/all-MiniLM-L6-v2";
const APIS = [
  ["payroll", "Run payroll and issue payslips to employees", "Employment"],
  ["copy", "Run payroll and issue payslips to employees", "Employment"],
  ["rain", "Hourly forecasts of rain and temperature", "Weather"],
  ["songs", "Stream songs and albums", "Music"],
  ["rooms", "Reserve hotel rooms", "Travel"],
  ["clinic", "Doctors prescribe medicines to patients"],
].map(([id, description, tag]) => ({ id, description, tags: tag ? [tag] : [] }));
const SCHEME = `<http://example.org/health> a <http://www.w3.org/2004/02/skos/core#Concept> ;
  <http://www.w3.org/2004/02/skos/core#prefLabel> "Health" .`;

const space = workspace({ references: false });
beforeAll(async () => {
  await space.json("import", space.write("scheme.ttl", SCHEME), "--as", "ontology");
  await space.json("run", space.write("apis.jsonl", APIS), "--embeddings", MODEL);
});

test("search, similar and suggest understand words that the catalogue never uses", async () => {
  const { project } = space;
  expect((await search(project, "staff wages")).results.map(({ id }) => id).sort()).toEqual(["copy", "payroll"]);
  expect((await similar(project, "staff wages")).results[0].id).toMatch(/payroll|copy/);
  expect((await suggest(project, "Listen to jazz"))[0].tags[0].label).toBe("Music");
  expect((await suggestForApis(project))[0].tags[0].label).toBe("Health");
  expect((await duplicates(project))[0].apis.map(({ id }) => id)).toEqual(["payroll", "copy"]);
});

test("tags that mean the same are proposed as one, and a kind of a tag is not", async () => {
  const { json, write } = workspace({ references: false });
  const rows = [
    ...["Soccer", "Football", "Football", "Football Statistics"].map((tag) => [
      "Live scores of league matches, with goals, players, fixtures, stadiums, referees and transfers",
      tag,
    ]),
    ...["Weather", "Weather", "Music", "Music", "Taxes", "Taxes"].map((tag) => [
      `Hourly ${tag} updates for any city`,
      tag,
    ]),
  ];
  const apis = rows.map(([description, tag], id) => ({ id: `${id}`, description, tags: [tag] }));
  await json("run", write("apis.jsonl", apis), "--embeddings", MODEL);
  const merges = async () => (await json("proposals", "--top", "50")).filter(({ type }) => type === "same");
  expect(await merges()).toMatchObject([{ child: "Soccer", parent: "Football" }]);
});

test("a project whose model is gone opens, and says how to go on", async () => {
  const { cli, json, write, project } = workspace({ references: false });
  const folder = `${project.folder}-model`;
  cpSync(join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tagloom/models", MODEL), folder, {
    recursive: true,
  });
  await json("run", write("apis.jsonl", APIS), "--embeddings", folder);
  rmSync(folder, { recursive: true });
  expect((await json("similar", "payroll")).results[0].id).toBe("copy");
  expect((await cli("search", "wages")).stderr).toMatch(/Put the model back.*--embeddings off/s);
  await json("config", "--embeddings", "off");
  expect((await json("search", "rain")).total).toBe(1);
});
