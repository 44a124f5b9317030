import { expect, test } from "vitest";
import { readRdfFile } from "../../pipeline/catalogue/rdf-file.js";
import { localServer } from "../support/local-server.js";
import { fileWith, recordsOf } from "./sample-files.js";

const dcat = "http://www.w3.org/ns/dcat#";
const dct = "http://purl.org/dc/terms/";
const rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const integer = "http://www.w3.org/2001/XMLSchema#integer";
const iri = "https://example.org/maps";
const prefixes = `@prefix dcat: <${dcat}>. @prefix dct: <${dct}>. @prefix : <https://example.org/>.\n`;
const turtle = `:maps a dcat:DataService; dct:title "Karten"@de, "Maps"@en; dct:identifier 007; dcat:keyword "a, b".`;
const lines = [
  `<${rdf}type> <${dcat}DataService>`,
  `<${dct}title> "Karten"@de`,
  `<${dct}title> "Maps"@en`,
  `<${dct}identifier> "007"^^<${integer}>`,
  `<${dcat}keyword> "a, b"`,
];
const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [<!ENTITY dcat "${dcat}">]>
<rdf:RDF xmlns:rdf="${rdf}" xmlns:dcat="&dcat;" xmlns:dct="${dct}">
<dcat:DataService rdf:about="${iri}">
<dct:title xml:lang="de">Karten</dct:title><dct:title xml:lang="en">Maps</dct:title>
<dct:identifier rdf:datatype="${integer}">007</dct:identifier><dcat:keyword>a, b</dcat:keyword>
</dcat:DataService>
</rdf:RDF>`;
const jsonLd = {
  "@id": iri,
  "@type": "dcat:DataService",
  "dct:title": [
    { "@value": "Karten", "@language": "de" },
    { "@value": "Maps", "@language": "en" },
  ],
  "dct:identifier": { "@value": "007", "@type": integer },
  "dcat:keyword": "a, b",
  "@context": { dcat, dct },
};

test.each([
  ["a.ttl", prefixes + turtle],
  ["a.trig", `${prefixes}:graph { ${turtle} }`],
  ["a.nt", lines.map((line) => `<${iri}> ${line} .\n`).join("")],
  ["a.nq", lines.map((line) => `<${iri}> ${line} <urn:graph> .\n`).join("")],
  ["a.rdf", xml],
  ["a.owl", prefixes + turtle],
  ["a.jsonld", jsonLd],
  ["unnamed", prefixes + turtle],
])("%s keeps its IRI and its literals", async (name, content) => {
  expect((await readRdfFile(fileWith(name, content))).quads).toHaveLength(5);
  expect(await recordsOf(name, content)).toEqual([{ iri, id: "007", name: "Maps", description: "", tags: ["a, b"] }]);
});

test("a dataset is a record unless a service serves it", async () => {
  const text = `${prefixes}
    :api a dcat:DataService; dct:title "API"; dcat:servesDataset :bees.
    :bees a dcat:Dataset; dct:title "Bees"; dcat:keyword "insects".
    :roads a dcat:Dataset; dct:title "Roads"; dcat:theme :t1, :TRAN.
    :t1 <http://www.w3.org/2004/02/skos/core#prefLabel> "Traffic".`;
  expect(await recordsOf("a.ttl", text)).toMatchObject([
    { name: "API", description: "Bees", tags: ["insects"] },
    { name: "Roads", tags: ["TRAN", "Traffic"] },
  ]);
});

test("schema.org's context is built in, and no other is fetched", async () => {
  const api = { type: "WebAPI", id: iri, name: "Maps", keywords: "geo, tiles", documentation: `${iri}/docs` };
  expect(await recordsOf("a.json", { "@context": "https://schema.org/", ...api })).toEqual([
    { iri, name: "Maps", description: "", tags: ["geo", "tiles"], url: `${iri}/docs` },
  ]);
  const server = await localServer((response) => response.end("{}"));
  for (const context of [server.origin, { "@version": 1.1, "@import": server.origin }]) {
    await expect(recordsOf("a.jsonld", { "@context": context, ...api })).rejects.toThrow(/remote/i);
  }
  expect(server.requests).toEqual([]);
});

test.each([
  ["a.ttl", `${prefixes}\n:a :b .`, "a.ttl, line 3"],
  ["a.rdf", xml.replace("</dcat:keyword>", "</dcat:word>"), "a.rdf, line 6"],
  ["a.rdf", xml.slice(0, xml.indexOf("<dct:identifier")), "a.rdf, line 6"],
])("a fault in %s has its line", (name, text, place) =>
  expect(readRdfFile(fileWith(name, text))).rejects.toThrow(place),
);

test("prefixes are kept", async () => {
  expect((await readRdfFile(fileWith("a.ttl", prefixes))).prefixes).toMatchObject({ dcat, dct });
});

test("RDF/XML may have an empty language, and a space in an address", async () => {
  const text = `<rdf:RDF xmlns:rdf="${rdf}" xmlns:dcat="${dcat}" xmlns:dct="${dct}" xml:lang="de">
    <dcat:Dataset rdf:about="${iri}"><dct:title>Karten</dct:title><dct:title xml:lang="">Maps</dct:title>
    <dcat:theme rdf:resource="https://example.org/Open%20data"/>
    <dcat:landingPage rdf:resource="https://example.org/a b[1]"/></dcat:Dataset></rdf:RDF>`;
  expect(await recordsOf("a.rdf", text)).toEqual([
    {
      iri,
      name: "Maps",
      description: "",
      tags: ["Open data"],
      tagStatements: [{ tag: "Open data", iri: "https://example.org/Open%20data" }],
      url: "https://example.org/a%20b%5B1%5D",
    },
  ]);
});

test("JSON-LD keeps an API with a space in its IRI, and keywords in a list or as terms", async () => {
  const keywords = { "@list": ["a, b", { "@type": "DefinedTerm", name: "Food, drink" }] };
  const api = { "@context": "https://schema.org", "@id": `${iri} 2`, "@type": "WebAPI", keywords };
  expect(await recordsOf("a.jsonld", api)).toEqual([
    { iri: `${iri}%202`, description: "", tags: ["Food, drink", "a", "b"] },
  ]);
});

test("JSON-LD keys that the context does not define are ignored", async () => {
  const node = { "@context": { title: `${dct}title` }, "@id": iri, title: "Maps", other: "x", "an other": { a: 1 } };
  const { quads } = await readRdfFile(fileWith("a.jsonld", node));
  expect(quads.map(({ object }) => object.value)).toEqual(["Maps"]);
});
