import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { decisions, edit, importSources, run, select, status } from "../../pipeline/index.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { expectSameAnswers } from "../support/same-answers.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";
import { startVirtuoso } from "../support/virtuoso.js";

const PASSWORD = "correct-horse";
const COUNT_APIS = "SELECT (COUNT(*) AS ?n) { ?api a dcat:DataService }";
const [embedded, external] = [workspace().project, workspace().project];
let virtuoso;

beforeAll(async () => {
  virtuoso = await startVirtuoso();
  await virtuoso.sql(`DB.DBA.USER_CREATE('loom', '${PASSWORD}'); GRANT SPARQL_UPDATE TO "loom";`);
  vi.stubEnv("TAGLOOM_STORE_USER", "loom");
  vi.stubEnv("TAGLOOM_STORE_PASSWORD", PASSWORD);
  await run(embedded, { inputs: [EXAMPLE_CATALOGUE] });
  await run(external, { inputs: [EXAMPLE_CATALOGUE], settings: { store: virtuoso.endpoint } });
});
afterAll(() => virtuoso?.stop());

async function smallProject() {
  const space = workspace({ references: false });
  await run(space.project, {
    inputs: [space.write("apis.jsonl", SMALL_CATALOGUE)],
    settings: { store: virtuoso.endpoint },
  });
  return space;
}

test("Virtuoso gives the same taxonomy, topics and links as the embedded store, also after decisions", async () => {
  await expectSameAnswers(external, embedded);
});

test("two projects share the server, and neither can query anything else on it", async () => {
  const { project } = await smallProject();
  await virtuoso.load("<a:other> a <http://www.w3.org/ns/dcat#DataService> .", "urn:elsewhere");
  expect([await select(project, COUNT_APIS), await select(external, COUNT_APIS)]).toEqual([
    [{ n: "9" }],
    [{ n: "220" }],
  ]);
  for (const sparql of [
    "SELECT * FROM <urn:elsewhere> { ?s ?p ?o }",
    "SELECT * { GRAPH <urn:elsewhere> { ?s ?p ?o } }",
  ]) {
    expect(await select(project, sparql)).toEqual([]);
  }
  await expect(select(project, "SELECT (<bif:now>() AS ?x) {}")).rejects.toThrow("not supported");
});

test("an answer past the server's row limit is an error", async () => {
  await expect(select(external, "SELECT * { ?a dcat:theme ?b . ?c a dcat:DataService }")).rejects.toThrow(
    "only part of its answer",
  );
});

test("an answer that ends at the query's own LIMIT is whole, also at the server's row limit", async () => {
  const pairs = (limit) => select(external, `SELECT * { ?a dcat:theme ?b . ?c a dcat:DataService } LIMIT ${limit}`);
  expect(await pairs(10_000)).toHaveLength(10_000);
  await expect(pairs(10_001)).rejects.toThrow("only part of its answer");
});

test("a language tag matches whatever its case", async () => {
  const { project, write } = await smallProject();
  const turtle = '<a:b> <http://www.w3.org/2004/02/skos/core#prefLabel> "Colour"@en-GB .';
  await importSources(project, [write("terms.ttl", turtle)], { as: "ontology" });
  expect(await select(project, 'SELECT ?c { ?c skos:prefLabel "Colour"@en-GB }')).toEqual([{ c: "a:b" }]);
});

test("credentials are neither saved nor printed", async () => {
  const files = readdirSync(external.folder, { recursive: true }).filter((file) => /\.\w+$/.test(file));
  for (const file of files) expect(readFileSync(join(external.folder, file)).includes(PASSWORD), file).toBe(false);
  const { cli } = await smallProject();
  vi.stubEnv("TAGLOOM_STORE_PASSWORD", "wrong-horse");
  const { stderr } = await cli("add", "Jazz");
  vi.stubEnv("TAGLOOM_STORE_PASSWORD", PASSWORD);
  expect(stderr).toContain("refused the credentials");
  expect(stderr).not.toContain("horse");
});

test("a store that stops in the middle of a write leaves the project as it was", async () => {
  const { project, write } = await smallProject();
  await edit(project, { edit: "add", label: "Jazz" });
  const many = Array.from({ length: 3000 }, (_, index) => ({
    id: `m${index}`,
    description: `Songs ${index}.`,
    tags: ["Music"],
  }));
  const realFetch = fetch;
  let pieces = 0;
  vi.stubGlobal("fetch", async (url, init) => {
    const isPiece = url.includes("catalogue") && init.headers.Authorization;
    if (isPiece && ++pieces === 2) {
      expect(await select(project, COUNT_APIS)).toEqual([{ n: "9" }]);
      await virtuoso.stop();
    }
    return realFetch(url, init);
  });
  await expect(importSources(project, [write("apis.jsonl", many)])).rejects.toThrow("could not be read");
  vi.unstubAllGlobals();
  expect(pieces).toBeGreaterThanOrEqual(2);
  expect([(await status(project)).apis, (await decisions(project)).length]).toEqual([9, 1]);

  virtuoso = await startVirtuoso();
  vi.stubEnv("TAGLOOM_STORE_USER", virtuoso.user);
  vi.stubEnv("TAGLOOM_STORE_PASSWORD", virtuoso.password);
  await run(project, { settings: { store: virtuoso.endpoint } });
  expect(await select(project, COUNT_APIS)).toEqual([{ n: "9" }]);
});
