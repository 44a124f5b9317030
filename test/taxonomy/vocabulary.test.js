import { Parser } from "n3";
import { expect, test } from "vitest";
import { triplesOf } from "../../pipeline/rdf/rdfjs.js";
import { PREFIXES } from "../../pipeline/rdf/vocabulary.js";
import { vocabularyOf } from "../../pipeline/taxonomy/vocabulary.js";

const prefixes = Object.entries({
  ...PREFIXES,
  "": "x:",
  iso: "http://purl.org/iso25964/skos-thes#",
  obo: "http://purl.obolibrary.org/obo/",
  oio: "http://www.geneontology.org/formats/oboInOwl#",
}).map(([name, iri]) => `@prefix ${name}: <${iri}> .`);
const read = (turtle) => vocabularyOf(triplesOf(new Parser().parse([...prefixes, turtle].join("\n")), "t", "sample"));

test.each([
  ["ISO 25964's properties", ":a iso:broaderGeneric :b . :b iso:narrowerPartitive :c .", ["a<b", "c<b"]],
  ["a declared sub-property", ":under rdfs:subPropertyOf skos:broader . :a :under :b .", ["a<b"]],
  ["only transitive properties", ":a skos:broaderTransitive :b .", ["a<b"]],
  ["a closure beside direct links", ":a skos:broader :b ; skos:broaderTransitive :b , :c .", ["a<b"]],
  ["mappings", "skos:broadMatch rdfs:subPropertyOf skos:broader . :a skos:broadMatch :b .", []],
  [
    "defined classes",
    `:b a owl:Class . :c a owl:Class .
     :a a owl:Class ; owl:equivalentClass [ owl:intersectionOf ([ a owl:Restriction ] :b) ] .
     :d a owl:Class ; owl:equivalentClass :b , [ owl:unionOf (:b :c) ] .`,
    ["a<b"],
  ],
])("the hierarchy of a vocabulary with %s", (_case, turtle, expected) => {
  expect(read(turtle).edges.map(({ child, parent }) => `${child.slice(2)}<${parent.slice(2)}`)).toEqual(expected);
});

test("a thesaurus's own types, schemes, groups and publisher are no concepts", () => {
  const { terms } = read(`
    :Term rdfs:subClassOf skos:Concept . :Descriptor rdfs:subClassOf :Term . :Field rdfs:subClassOf skos:ConceptScheme .
    :a a :Descriptor . :b skos:prefLabel "Untyped" .
    :field a :Field ; skos:prefLabel "Field" ; skos:hasTopConcept :c .
    :group a iso:ConceptGroup ; skos:prefLabel "Group" .
    :office a foaf:Organization ; skos:prefLabel "Office" .`);
  expect(terms.map(({ iri, style }) => `${iri} ${style}`)).toEqual(["x:a skos", "x:b skos", "x:c skos"]);
});

test("labels and definitions are read as OBO, AGROVOC and Dublin Core give them", () => {
  const { terms, successors } = read(`
    :a a owl:Class ; rdfs:label "cell" ; oio:hasExactSynonym "cellula" ; obo:IAO_0000115 "A unit." ; rdfs:comment "To do" .
    :b a owl:Class ; skos:definition [ rdf:value "A crop."@en ] .
    :c17 a owl:Class ; dct:title "Billing" ; dct:description "Invoices." .
    :old a owl:Class ; owl:deprecated true ; obo:IAO_0100001 :a .`);
  expect(terms.map(({ labels, definitions }) => [...labels, ...definitions].map(({ text }) => text))).toEqual([
    ["cell", "cellula", "A unit."],
    ["b", "A crop."],
    ["Billing", "Invoices."],
  ]);
  expect([...successors]).toEqual([["x:old", "x:a"]]);
});
