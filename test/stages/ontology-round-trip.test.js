import { Parser, Writer } from "n3";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { edit, exportOntology, importSources, taxonomy } from "../../pipeline/index.js";
import { workspace } from "../support/project.js";

const PREFIXES = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <https://example.org/> .\n`;

const ONTOLOGIES = {
  "a typed thesaurus": `:Hotels a skos:Concept ; skos:prefLabel "Hotels"@en ; skos:broader :Travel .
    :Lodging a skos:Concept ; skos:prefLabel "Lodging"@en . :Travel a skos:Concept ; skos:prefLabel "Travel"@en .
    :Ritz a skos:Concept ; skos:prefLabel "Ritz"@en ; skos:broader :Hotels .`,
  "bare SKOS links": ":Hotels skos:broader :Travel . :Travel skos:narrower :Lodging . :Ritz skos:broader :Hotels .",
  "OWL classes": `:Hotels a owl:Class ; rdfs:subClassOf :Travel . :Lodging a owl:Class . :Travel a owl:Class .
    :Ritz a :Hotels ; rdfs:label "Ritz" . :Savoy a :Hotels , <https://schema.example/Place> .`,
  "bare subclasses": ":Hotels rdfs:subClassOf :Travel . :Lodging rdfs:subClassOf :Travel . :Ritz a :Hotels .",
};
const CATALOGUE = ["Hotels", "Hotels", "hotel", "Music"].map((tag, id) => ({ id, name: `API ${id}`, tags: [tag] }));

async function projectWith(turtle, catalogue) {
  const space = workspace({ references: false });
  const load = (text) => importSources(space.project, [space.write("terms.ttl", text)], { as: "ontology" });
  await load(turtle);
  if (catalogue) await importSources(space.project, [space.write("apis.jsonl", catalogue)]);
  const tree = async () =>
    (await taxonomy(space.project)).map(({ iri, label, broader, apis }) => ({ iri, label, broader, apis }));
  return { project: space.project, load, tree };
}

describe.each(Object.entries(ONTOLOGIES))(
  "an export of %s, imported in its place, changes nothing",
  (_style, turtle) => {
    test.each([
      [
        "a split and a merge",
        { edit: "split", concept: "Hotels", label: "hotel" },
        { edit: "merge", concept: "Hotels", into: "Lodging" },
      ],
      ["a drop", { edit: "drop", concept: "Hotels" }],
      ["a drop of the top", { edit: "drop", concept: "Travel" }],
      ["a move to the top", { edit: "move", concept: "Ritz" }, { edit: "move", concept: "Hotels" }],
      ["a move under a tag", { edit: "move", concept: "Ritz", parent: "Music" }, { edit: "drop", concept: "Music" }],
    ])("after %s", async (_edits, ...edits) => {
      const { project, load, tree } = await projectWith(PREFIXES + turtle, CATALOGUE);
      for (const change of edits) await edit(project, change);
      const before = await tree();
      await load((await exportOntology(project)).text);
      expect(await tree()).toEqual(before);
    });
  },
);

test("the same ontology in another order gives the same tree, cycles included", async () => {
  const quads = new Parser().parse(`${PREFIXES}
    :a skos:broader :b ; skos:prefLabel "Planung"@de , "Planification"@fr .
    :b skos:broader :c , :top ; skos:prefLabel "Budgets"@fr , "Haushalt"@de .
    :c skos:broader :a ; rdfs:label "Kosten"@de , "Ausgaben"@de .
    :d rdfs:subClassOf :e . :e rdfs:subClassOf :d ; skos:broader :d .`);
  const random = seededRandom(1);
  const trees = [];
  for (let order = 0; order < 6; order++) {
    const shuffled = quads.map((quad) => [random(), quad]).sort(([a], [b]) => a - b);
    trees.push(await (await projectWith(new Writer().quadsToString(shuffled.map(([, quad]) => quad)))).tree());
  }
  expect(trees).toEqual(trees.map(() => trees[0]));
  expect(trees[0].map(({ label }) => label)).toEqual(expect.arrayContaining(["Planung", "Haushalt", "Ausgaben"]));
});
