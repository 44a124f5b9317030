import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readRdfFile } from "../../pipeline/catalogue/rdf-file.js";
import { configure, decide, exportOntology, exportRdf, importSources, select } from "../../pipeline/index.js";
import { triplesOf } from "../../pipeline/rdf/rdfjs.js";
import { serialiseTriples } from "../../pipeline/rdf/serialise.js";
import { formatTriple } from "../../pipeline/rdf/triple.js";
import { xsd } from "../../pipeline/rdf/vocabulary.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const FORMATS = ["ttl", "nt", "trig", "nq", "jsonld", "rdf"];
const PREFIXES = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
  @prefix dct: <http://purl.org/dc/terms/> . @prefix : <https://example.org/> .\n`;
const AS_WRITTEN = [
  `"007"^^<${xsd("integer")}>`,
  `"1.10"^^<${xsd("decimal")}>`,
  `"+5"^^<${xsd("short")}>`,
  `"1"^^<${xsd("boolean")}>`,
  `"2021-05-04T10:15:30.000+00:00"^^<${xsd("dateTime")}>`,
  '"Colour"@en-GB',
  '"顏色"@zh-Hant',
  String.raw`" a\r\n<b> & \"c\" "`,
];

const { write } = workspace();
const linesOf = async (text) => triplesOf((await readRdfFile(write("out", text))).quads, "", "out").map(formatTriple);

describe.each(FORMATS)("in %s", (format) => {
  test("literals and language tags go in and come out as written", async () => {
    const { project, write } = workspace({ references: false });
    const load = (text) => importSources(project, [write("terms", text)], { as: "ontology", source: "terms" });
    await load(`${PREFIXES}:a a skos:Concept ; skos:prefLabel "Colour"@en-GB ; skos:notation ${AS_WRITTEN.join()} .`);
    const { text } = await exportOntology(project, format);
    await load(text);
    // Some readers respell a number that has no quotes.
    expect(text).toMatch(/[">]007["<]/);
    let whole = "";
    for await (const piece of exportRdf(project, { format })) whole += piece;
    for (const lines of [await linesOf(text), await linesOf(whole)]) {
      const objectsOf = (name) => lines.flatMap((line) => line.split(`#${name}> `)[1] ?? []);
      expect(objectsOf("notation").sort()).toEqual(AS_WRITTEN.toSorted());
      expect(objectsOf("prefLabel")).toEqual(['"Colour"@en-GB']);
    }
  });

  test("any text is read back as it was", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."a <>&\"'\\\n\r\t]é😀"), minLength: 1 });
    const predicate = fc.constantFrom(
      "https://example.org/p",
      "https://example.org/?a&b=1/2p",
      "urn:x:größe",
      xsd("p"),
    );
    const triple = fc.record({ subject: fc.constant("urn:s&t"), predicate, object: text, literal: fc.constant(true) });
    const check = fc.asyncProperty(fc.array(triple, { minLength: 1 }), async (triples) => {
      expect(new Set(await linesOf(serialiseTriples(triples, format)))).toEqual(new Set(triples.map(formatTriple)));
    });
    await fc.assert(check, { seed: 1, numRuns: 20 });
  });
});

test("RDF/XML refuses a property that has no XML name", async () => {
  const triples = [{ subject: "urn:s", predicate: "https://example.org/12", object: "urn:o" }];
  expect(() => serialiseTriples(triples, "rdf")).toThrow("cannot write the property <https://example.org/12>");
});

describe("the scheme's title, publisher and licence", () => {
  const LICENSE = "https://creativecommons.org/licenses/by/4.0/";
  const IMPRINT = { title: "Acme's subjects", publisher: "Acme", license: LICENSE };
  const LINK = { type: "link", concept: "Music", target: "http://dbpedia.org/resource/Music", verdict: "accept" };

  test("are settings, and go out with the accepted links", async () => {
    const { project, write } = workspace({ references: false });
    await importSources(project, [write("apis.jsonl", SMALL_CATALOGUE)]);
    await configure(project, IMPRINT);
    const imprint = `SELECT ?title ?publisher ?license { ?scheme a skos:ConceptScheme ; dct:title ?title
      OPTIONAL { ?scheme dct:publisher/foaf:name ?publisher ; dct:license ?license } }`;
    expect(await select(project, imprint)).toEqual([IMPRINT]);
    await decide(project, [{ ...LINK, relation: "exact" }]);
    const lines = (await linesOf((await exportOntology(project)).text)).join("\n");
    expect(lines).toContain(`/license> <${LICENSE}>`);
    expect(lines).toContain(`#exactMatch> <${LINK.target}>`);
    await configure(project, { title: null, publisher: null });
    expect(await select(project, imprint)).toEqual([{ title: "Tags" }]);
    await expect(configure(project, { title: "Two\nlines" })).rejects.toThrow("--title must be one line");
  });

  test("replace those of an imported thesaurus in its export", async () => {
    const { project, write } = workspace({ references: false });
    const turtle = `:all a skos:ConceptScheme ; dct:title "Old" ; dct:creator "Ann" . :m a skos:Concept ; skos:prefLabel "Music" .`;
    await importSources(project, [write("terms.ttl", PREFIXES + turtle)], { as: "ontology" });
    await configure(project, { title: "New" });
    await decide(project, [{ ...LINK, relation: "close" }]);
    const title = (text) => `<https://example.org/all> <http://purl.org/dc/terms/title> "${text}" .`;
    const link = `<https://example.org/m> <http://www.w3.org/2004/02/skos/core#closeMatch> <${LINK.target}> .`;
    expect(await exportOntology(project)).toMatchObject({ added: [title("New"), link], removed: [title("Old")] });
  });
});
