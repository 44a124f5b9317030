import { beforeAll, describe, expect, test } from "vitest";
import { importSources, query, savedQueries, select } from "../../pipeline/index.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const { project, write } = workspace({ references: false });
const evaluate = async (expression) => (await select(project, `SELECT (${expression} AS ?x) {}`))[0].x;

beforeAll(async () => {
  await importSources(project, [write("apis.jsonl", SMALL_CATALOGUE)]);
  const thesaurus = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <a:lodging> a skos:Concept ; skos:prefLabel "Lodging" ; skos:broader <a:trade> . <a:trade> skos:prefLabel "Trade" .`;
  await importSources(project, [write("thesaurus.ttl", thesaurus)], { as: "ontology" });
  await importSources(project, [write("secret.txt", "A private note.")], { as: "documents" });
});

describe("Oxigraph's wrong answers do not reach users", () => {
  test.each([
    ["10 - 3 - 2", "5"],
    ["8 / 4 * 2", "4"],
    ["0 * 0.5", "0"],
    ["0 / 0.5", "0"],
    ["1 + ABS(0 * 0.5)", "1"],
    ["ROUND(600 * ((1 / 3) * 0.5))", "100"],
    ["1 / 0", undefined],
    ["'a' * 2", undefined],
    ["(1 < 2) IN (true)", "true"],
  ])("%s is %s", async (expression, value) => expect(await evaluate(expression)).toBe(value));

  test("a triple that two graphs hold counts once", async () => {
    const pattern = "{ <a:lodging> skos:prefLabel ?label }";
    for (const from of ["", "FROM graph:ontology:thesaurus FROM graph:concepts"]) {
      expect(await select(project, `SELECT (COUNT(*) AS ?n) ${from} ${pattern}`)).toEqual([{ n: "1" }]);
    }
  });

  test("FROM replaces the effective view", async () => {
    expect(await select(project, "SELECT ?api FROM graph:concepts { ?api a dcat:DataService }")).toEqual([]);
  });

  test.each([true, false])("a path of length zero matches a node that is in no triple (oneOff %s)", async (oneOff) => {
    expect(await select(project, "SELECT ?up { <a:none> skos:broader* ?up }", { oneOff })).toEqual([{ up: "a:none" }]);
    const known = await select(project, "SELECT ?up { <a:lodging> skos:broader* ?up } ORDER BY ?up", { oneOff });
    expect(known).toEqual([{ up: "a:lodging" }, { up: "a:trade" }]);
  });

  test.each([
    ["<a:lodging> skos:broader|^skos:narrower ?up", "2"],
    ["<a:lodging> skos:broader|skos:related []", "1"],
    ["<a:none> skos:broader* <a:none>", "1"],
    ["<a:lodging> !() <a:trade>", "1"],
    ["FILTER(false)", "0"],
    ["VALUES ?x {}", "0"],
    ["{ SELECT (COUNT(*) AS ?inner) { FILTER(false) } }", "1"],
  ])("{ %s } has %s solutions", async (pattern, n) => {
    expect(await select(project, `SELECT (COUNT(*) AS ?n) { ${pattern} }`)).toEqual([{ n }]);
  });

  test("a prefixed name loses its backslashes", async () => {
    expect(await evaluate(String.raw`dbr:Java_\(island\)`)).toBe("http://dbpedia.org/resource/Java_(island)");
  });

  test("several HAVING conditions all hold", async () => {
    const sparql = "SELECT ?tag { ?api dcat:keyword ?tag } GROUP BY ?tag HAVING (COUNT(*) > 1) (STRLEN(?tag) = 5)";
    expect(await select(project, sparql)).toEqual([{ tag: "Music" }]);
  });
});

test("documents are reached only by naming their graph", async () => {
  expect(await select(project, "SELECT ?text { ?d schema:text ?text }")).toEqual([]);
  expect(await select(project, "SELECT ?g { GRAPH ?g { ?d schema:text ?text } }")).toEqual([
    { g: "urn:tagloom:graph:documents:secret" },
  ]);
});

test("a bound value stays a value", async () => {
  const text = '" } ?s ?p ?o { "\\u0022\n';
  expect(await select(project, "SELECT ?x {}", { bind: { x: text } })).toEqual([{ x: text }]);
  await expect(select(project, "SELECT ?x {}", { bind: { x: { iri: "a:b> } <c:d" } } })).rejects.toThrow(
    "not a valid IRI",
  );
});

test("loading only the graphs that a query needs changes no answer", async () => {
  const local = (await savedQueries()).filter(({ text }) => !/SERVICE|GROUP_CONCAT/.test(text)).map(({ text }) => text);
  for (const sparql of [...local, "SELECT (COUNT(*) AS ?n) { ?a skos:broader* ?b }"]) {
    const [narrow, whole] = await Promise.all([true, false].map((oneOff) => select(project, sparql, { oneOff })));
    expect(narrow.map(JSON.stringify).sort()).toEqual(whole.map(JSON.stringify).sort());
  }
});

test.each([
  ["SELECT * { ?a ?b }", /line 1: did not expect "}"/],
  ["SELECT * { ?a nope:b ?c }", /Unknown prefix: nope/],
  ["DROP ALL", /Updates are refused/],
  ["# nothing", /is empty/],
  [`ASK { FILTER(${"!(".repeat(2000)}true${")".repeat(2000)}) }`, /nested too deeply/],
])("a bad query gets a clear message: %#", async (sparql, message) => {
  await expect(query(project, sparql)).rejects.toThrow(message);
  expect(await evaluate("1 + 1")).toBe("2");
});
