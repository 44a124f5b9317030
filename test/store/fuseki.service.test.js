import { afterAll, beforeAll, expect, test } from "vitest";
import { edit, importSources, run, select } from "../../pipeline/index.js";
import { startFuseki } from "../support/fuseki.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { expectSameAnswers } from "../support/same-answers.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

let fuseki;
beforeAll(async () => {
  fuseki = await startFuseki();
});
afterAll(() => fuseki?.stop());

test("Fuseki gives the same taxonomy, topics and links as the embedded store, also after decisions", async () => {
  const [embedded, external] = [workspace().project, workspace().project];
  await run(embedded, { inputs: [EXAMPLE_CATALOGUE] });
  await run(external, { inputs: [EXAMPLE_CATALOGUE], settings: { store: `${fuseki.dataset}/sparql` } });
  await expectSameAnswers(external, embedded);
});

test.each(["", "/", "/query", "/sparql"])("the dataset's address may end in '%s'", async (ending) => {
  const { project, write } = workspace({ references: false });
  await run(project, { inputs: [write("apis.jsonl", SMALL_CATALOGUE)], settings: { store: fuseki.dataset + ending } });
  await edit(project, { edit: "add", label: "Jazz" });
  const turtle = '<a:b> <http://www.w3.org/2004/02/skos/core#prefLabel> "Colour"@en-GB ; <a:part> [ <a:size> 007 ] .';
  await importSources(project, [write("terms.ttl", turtle)], { as: "ontology" });
  expect(await select(project, "SELECT (COUNT(*) AS ?n) { ?api a dcat:DataService }")).toEqual([{ n: "9" }]);
  expect(await select(project, 'SELECT ?size { [] skos:prefLabel "Colour"@en-gb ; <a:part>/<a:size> ?size }')).toEqual([
    { size: "007" },
  ]);
});

test("nothing asks for the whole dataset", () => {
  expect(fuseki.log()).toMatch(/\] POST /);
  expect(fuseki.log()).not.toMatch(/\] GET /);
});
