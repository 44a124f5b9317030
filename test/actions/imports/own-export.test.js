import { beforeAll, expect, test } from "vitest";
import { savedQueries, select } from "../../../pipeline/actions/query.js";
import { packageFile } from "../../../pipeline/package-files.js";
import { EXAMPLE_CATALOGUE, workspace } from "../../support/project.js";

const first = workspace();

beforeAll(async () => {
  await first.json("import", packageFile("examples/thesaurus.ttl"), "--as", "ontology");
  await first.json("run", EXAMPLE_CATALOGUE);
});

test("a project's export, imported as catalogue and as ontology, gives the same tagging and taxonomy", async () => {
  const second = workspace();
  const file = second.write("all.ttl", (await first.cli("export")).stdout);
  await second.json("import", file);
  await second.json("import", file, "--as", "ontology");
  for (const property of ["dcat:theme", "skos:broader", "skos:prefLabel", "dct:description"]) {
    const sparql = `SELECT ?from ?to { ?from ${property} ?to } ORDER BY ?from ?to`;
    const expected = await select(first.project, sparql);
    expect(expected.length).toBeGreaterThan(10);
    expect(await select(second.project, sparql)).toEqual(expected);
  }
});

test("saved queries show a concept once, by its English label", async () => {
  const labels = await select(first.project, 'SELECT ?text { ?c skos:prefLabel ?text FILTER(LANG(?text) = "de") }');
  const english = await select(first.project, 'SELECT ?text { ?c skos:prefLabel ?text FILTER(LANG(?text) != "de") }');
  const german = labels.map(({ text }) => text).filter((text) => !english.some((row) => row.text === text));
  expect(german).toContain("Finanzen");
  for (const { name, text } of await savedQueries()) {
    if (text.includes("SERVICE")) continue;
    const values = (await select(first.project, text)).flatMap(Object.values).flatMap((value) => value.split(", "));
    expect([name, values.filter((value) => german.includes(value))]).toEqual([name, []]);
  }
  const commonest = (await savedQueries()).find(({ name }) => name === "commonest-tags");
  expect((await select(first.project, commonest.text))[0].tag).toBe("Finance");
});
