import { expect } from "vitest";
import { decidePairs, edit, query, run, select, taxonomy, topics } from "../../pipeline/index.js";

const QUERIES = [
  "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p",
  "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g",
  "SELECT ?g ?n { GRAPH ?g { SELECT (COUNT(*) AS ?n) { [] a skos:Concept } } }",
  "SELECT ?c ?label ?link { ?c skos:prefLabel ?label OPTIONAL { ?c skos:closeMatch ?link } }",
  'SELECT ?label { ?top skos:prefLabel "Finance" . ?c skos:broader+ ?top ; skos:prefLabel ?label }',
  'ASK { ?c skos:prefLabel "Hôtels 旅館" }',
  "CONSTRUCT { ?c skos:prefLabel ?label } FROM graph:concepts { ?c skos:prefLabel ?label }",
];

/** Makes the same decisions in two projects of the example catalogue, and expects the same of both. */
export async function expectSameAnswers(external, embedded) {
  for (const project of [embedded, external]) {
    await decidePairs(project, [
      { child: "Hôtels 旅館", parent: "Hotels", verdict: "accept" },
      { child: "Hotels", parent: "Finance", verdict: "accept" },
    ]);
    const [{ api }] = await select(project, 'SELECT ?api { ?api dcat:keyword "Weather" } ORDER BY STR(?api)');
    await edit(project, { edit: "untag", api, concept: "Weather" });
    await run(project);
  }
  expect(await taxonomy(external)).toEqual(await taxonomy(embedded));
  expect(await topics(external)).toEqual(await topics(embedded));
  for (const sparql of QUERIES) {
    const format = sparql.startsWith("CONSTRUCT") ? "nt" : "tsv";
    const [theirs, ours] = await Promise.all([external, embedded].map((project) => query(project, sparql, { format })));
    expect(theirs.body.split("\n").sort(), sparql).toEqual(ours.body.split("\n").sort());
  }
}
