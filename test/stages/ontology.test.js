import { Parser } from "n3";
import { isomorphic } from "rdf-isomorphic";
import { expect, test } from "vitest";
import { decidePairs, edit, exportOntology, importSources, run, select, taxonomy, undo } from "../../pipeline/index.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const PREFIXES = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix : <https://example.org/> . @prefix new: <http://localhost:4747/concept/> .\n`;

const THESAURUS = `
:scheme a skos:ConceptScheme .
:tourism a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "Tourism"@en , "Tourisme"@fr ; skos:altLabel "Travel"@en ;
  skos:scopeNote "Journeys for pleasure."@en ; skos:notation "007"^^xsd:integer ; skos:related :arts .
:hotel a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "Hotel"@en , "Hôtel"@fr ; skos:broader :tourism ;
  xl:altLabel [ a xl:Label ; xl:literalForm "Inn"@en ] .
:arts a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "Arts"@en .
`;

async function withOntology(turtle, settings) {
  const space = workspace({ references: false });
  await importSources(space.project, [space.write("ontology.ttl", PREFIXES + turtle)], { as: "ontology" });
  if (settings) await run(space.project, { inputs: [space.write("apis.jsonl", SMALL_CATALOGUE)], settings });
  return space.project;
}

async function expectExport(project, turtle) {
  const { text } = await exportOntology(project);
  expect(isomorphic(new Parser().parse(text), new Parser().parse(PREFIXES + turtle)), text).toBe(true);
}

const accept = (project, child, parent, kind) => decidePairs(project, [{ child, parent, kind, verdict: "accept" }]);

test("tags resolve to a thesaurus's concepts through their labels, and run leaves the thesaurus as it was", async () => {
  const project = await withOntology(THESAURUS, {});
  const sparql =
    "SELECT DISTINCT ?id { ?api dct:identifier ?id ; dcat:theme <https://example.org/hotel> } ORDER BY ?id";
  expect((await select(project, sparql)).map(({ id }) => id)).toEqual(["beds", "rooms", "stay"]);
  const curated = (await taxonomy(project)).filter(({ origin }) => origin === "ontology");
  expect(curated.flatMap(({ edges }) => edges)).toEqual([
    { parent: "https://example.org/tourism", kind: "broader", origin: "ontology" },
  ]);
  await expectExport(project, THESAURUS);
});

test("the export differs by exactly the accepted changes, and lists them", async () => {
  const project = await withOntology(THESAURUS, {});
  await accept(project, "Music", "Arts");
  await accept(project, "Hostels", "Hotel", "same");
  await edit(project, { edit: "rename", concept: "Arts", label: "The arts" });
  await edit(project, { edit: "move", concept: "Hotel" });
  await expectExport(
    project,
    `${THESAURUS.replace('"Arts"', '"The arts"').replace("skos:broader :tourism ;", "")}
    :hotel skos:altLabel "Hostels"@en .
    new:music a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "Music"@en ; skos:broader :arts .`,
  );
  const { added, removed } = await exportOntology(project);
  expect([added.length, removed.length]).toEqual([6, 2]);
  expect(
    await select(
      project,
      'SELECT ?c { { ?c skos:prefLabel "Arts"@en } UNION { <https://example.org/hotel> skos:broader ?c } }',
    ),
  ).toEqual([]);
});

test("a closed vocabulary gains a concept only when one is accepted", async () => {
  const project = await withOntology(THESAURUS, { closedVocabulary: true });
  const usesByLabel = async () => Object.fromEntries((await taxonomy(project)).map(({ label, apis }) => [label, apis]));
  expect(await usesByLabel()).toEqual({ Hotel: 3, Tourism: 3, Arts: 0 });
  await accept(project, "music", "Arts");
  expect(await usesByLabel()).toEqual({ Hotel: 3, Tourism: 3, Arts: 0, Music: 2 });
});

test("an OWL ontology grows in its own style, and only kind-of becomes a subclass", async () => {
  const classes = `:Food a owl:Class ; rdfs:label "food" . :Fruit a owl:Class ; rdfs:label "fruit" ;
    rdfs:subClassOf :Food , [ a owl:Restriction ; owl:onProperty :growsOn ; owl:someValuesFrom owl:Thing ] .
    :fig a :Fruit ; rdfs:label "fig" .`;
  const project = await withOntology(classes);
  await accept(project, "mango", "fruit", "instance-of");
  await accept(project, "citrus", "fruit", "kind-of");
  await accept(project, "peel", "fruit", "part-of");
  await expectExport(
    project,
    `${classes} new:mango a :Fruit ; rdfs:label "mango" . new:peel skos:broader :Fruit ; rdfs:label "peel" .
    new:citrus a owl:Class ; rdfs:subClassOf :Fruit ; rdfs:label "citrus" .`,
  );
  const below = await select(
    project,
    "SELECT ?label { ?c skos:broader+ <https://example.org/Food> ; skos:prefLabel ?label } ORDER BY ?label",
  );
  expect(below.map(({ label }) => label)).toEqual(["citrus", "fig", "fruit", "mango", "peel"]);
});

test("merging two of a thesaurus's concepts deprecates one and moves its relations", async () => {
  const project = await withOntology(
    `:a skos:prefLabel "A" ; skos:narrower :b . :b skos:prefLabel "B" . :c skos:prefLabel "C" .`,
  );
  await edit(project, { edit: "merge", concept: "A", into: "C" });
  await expectExport(
    project,
    `:a owl:deprecated true ; dct:isReplacedBy :c . :b skos:prefLabel "B" . :c skos:prefLabel "C" ; skos:altLabel "A" ; skos:narrower :b .`,
  );
});

test("an ambiguous label is refused, and a cycle is not passed on", async () => {
  const project = await withOntology(
    `:a skos:prefLabel "Bank" ; skos:broader :b . :b skos:prefLabel "Bank" ; skos:broader :a .`,
  );
  await expect(accept(project, "Bank", "Money")).rejects.toThrow('"Bank" names 2 concepts');
  expect((await taxonomy(project)).flatMap(({ broader }) => broader)).toHaveLength(1);
});

test("the refusal of an ambiguous label tells its concepts apart", async () => {
  const project = await withOntology(
    `:a skos:prefLabel "Bank" ; skos:broader :m ; skos:altLabel "Lender" . :m skos:prefLabel "Money" .
     :b a skos:Concept ; skos:prefLabel "Bank" ; skos:definition "The land beside a river." .`,
  );
  const told = /a \("Bank", also "Lender", under "Money"\); \S+b \("Bank": The land beside a river\.\)$/;
  await expect(accept(project, "Bank", "Money")).rejects.toThrow(told);
  await expect(taxonomy(project, { under: "Bank" })).rejects.toThrow(told);
});

test("an export leaves out what an agent decided, but for the edges that it can mark", async () => {
  const project = await withOntology(
    `:a skos:prefLabel "A" ; skos:narrower :b, :c, :d, :e . :b skos:prefLabel "B" . :c skos:prefLabel "C" .
     :d skos:prefLabel "D" . :e skos:prefLabel "E" .`,
  );
  const edits = [
    { edit: "merge", concept: "B", into: "A" },
    { edit: "drop", concept: "C" },
    { edit: "rename", concept: "D", label: "Dee" },
    { edit: "move", concept: "E", parent: "Dee" },
  ];
  await edit(project, edits, { agent: "helper" });
  const { added, removed, leftOut } = await exportOntology(project);
  expect({ removed, leftOut }).toEqual({ removed: [], leftOut: 3 });
  expect(added.map((line) => line.replace(/<[^>]*[#/]|>/g, "")).sort()).toEqual([
    "d narrower e .",
    "e unreviewedBroader d .",
  ]);

  await undo(project, [], { agents: true });
  await edit(project, edits);
  expect((await exportOntology(project)).removed.length).toBeGreaterThan(3);
});
