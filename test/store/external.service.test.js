import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { SparqlClient } from "../../pipeline/http/sparql-client.js";
import { decisions, edit, importSources, run, select, status } from "../../pipeline/index.js";
import { moveTo, underBase } from "../../pipeline/server/rebase.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { expectSameAnswers } from "../support/same-answers.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";
import { startVirtuoso } from "../support/virtuoso.js";

const PASSWORD = "correct-horse";
const COUNT_APIS = "SELECT (COUNT(*) AS ?n) { ?api a dcat:DataService }";
/** Enough to be uploaded in several pieces. */
const MANY_APIS = Array.from({ length: 3000 }, (_, index) => ({
  id: `m${index}`,
  description: `Songs ${index}.`,
  tags: ["Music"],
}));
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

test("a commit leaves alone a graph that a reader is uploading", async () => {
  const { project, write } = await smallProject();
  await importSources(project, [write("apis.jsonl", MANY_APIS)]);
  const stored = await project.read();
  const served = await underBase(stored, await moveTo(stored, "https://apis.example/"));
  const realFetch = fetch;
  let pieces = 0;
  vi.stubGlobal("fetch", async (url, init) => {
    const isPiece = url.includes("catalogue") && init.method === "POST" && init.headers.Authorization;
    if (isPiece && ++pieces === 2) await edit(project, { edit: "add", label: "Jazz" });
    return realFetch(url, init);
  });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(await select(served, COUNT_APIS)).toEqual([{ n: "3000" }]);
  expect(pieces).toBeGreaterThanOrEqual(2);
});

test("a replaced graph stays for its readers, and is then dropped, as is an upload that was given up", async () => {
  const { project } = await smallProject();
  const { id } = (await project.read()).manifest;
  const [index, abandoned] = ["index", "abandoned"].map((name) => `urn:tagloom:store:${id}:${name}`);
  const state = `partial since ${new Date().toISOString()}`;
  await virtuoso.load(`<${abandoned}> <https://w3id.org/tagloom/ns#status> "${state}" .`, index);
  await virtuoso.load("<a:s> <a:p> <a:o> .", abandoned);
  async function held(name) {
    const pattern = `GRAPH ?g { ?s ?p ?o } FILTER STRSTARTS(STR(?g), "urn:tagloom:store:${id}:${name}")`;
    return (await new SparqlClient(virtuoso.endpoint).select(`SELECT DISTINCT ?g { ${pattern} }`)).length;
  }
  await edit(project, { edit: "add", label: "Jazz" });
  const one = await held("decisions");
  await edit(project, { edit: "add", label: "Blues" });
  expect([await held("decisions"), await held("abandoned")]).toEqual([2 * one, 1]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  await edit(project, { edit: "add", label: "Folk" });
  expect([await held("decisions"), await held("abandoned")]).toEqual([2 * one, 0]);
  expect(one).toBeGreaterThan(0);
});

test("a store that stops in the middle of a write leaves the project as it was", async () => {
  const { project, write } = await smallProject();
  await edit(project, { edit: "add", label: "Jazz" });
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
  await expect(importSources(project, [write("apis.jsonl", MANY_APIS)])).rejects.toThrow("could not be read");
  vi.unstubAllGlobals();
  expect(pieces).toBeGreaterThanOrEqual(2);
  expect([(await status(project)).apis, (await decisions(project)).length]).toEqual([9, 1]);

  virtuoso = await startVirtuoso();
  vi.stubEnv("TAGLOOM_STORE_USER", virtuoso.user);
  vi.stubEnv("TAGLOOM_STORE_PASSWORD", virtuoso.password);
  await run(project, { settings: { store: virtuoso.endpoint } });
  expect(await select(project, COUNT_APIS)).toEqual([{ n: "9" }]);
});
