import { workspace } from "./project.js";

export const GARDEN_ONTOLOGY = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/garden#> .
:plant a skos:Concept ; skos:prefLabel "plant"@en .
:tree a skos:Concept ; skos:prefLabel "tree"@en ; skos:broader :plant .
:herb a skos:Concept ; skos:prefLabel "herb"@en ; skos:broader :plant .
:oak a skos:Concept ; skos:prefLabel "oak"@en ; skos:broader :tree .
:basil a skos:Concept ; skos:prefLabel "basil"@en ; skos:broader :herb .
`;

/** Model-written. */
export const GARDEN_DOCUMENTS = [
  {
    id: "woods",
    title: "Woods",
    text: `The valley is damp. Trees such as oaks, birches and willows grow along the river.
Foresters plant oaks, birches and other trees every winter. Plants such as trees need light.
Deer shelter under the oaks, willows and alders. Plants such as birches spread by seed.`,
  },
  {
    id: "birch",
    title: "Birch",
    text: "A birch (Betula) is a slender tree with white bark. The silver birch is common.",
  },
  {
    id: "kitchen",
    title: "Kitchen garden",
    text: `Cooks grow herbs such as basil, parsley and thyme in pots.
Basil, parsley and other herbs flavour a soup. Tools such as spades and rakes hang in the shed.`,
  },
];

/** A workspace with a small thesaurus of plants and three documents about them. */
export async function garden() {
  const space = workspace({ references: false });
  await space.json("import", space.write("garden.ttl", GARDEN_ONTOLOGY), "--as", "ontology", "--no-references");
  await space.json("import", space.write("notes.jsonl", GARDEN_DOCUMENTS), "--as", "documents");
  return space;
}
