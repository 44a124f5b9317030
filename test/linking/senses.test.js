import { Parser } from "n3";
import { describe, expect, it } from "vitest";
import { starterIndex } from "../../pipeline/graphs/link-sources/bundled-triples.js";
import { findCandidates } from "../../pipeline/graphs/link-sources/candidates.js";
import { tidied } from "../../pipeline/graphs/link-sources/dbpedia-triples.js";
import { sourceInMemory, TERMS } from "../../pipeline/graphs/link-sources/source.js";
import { namesOf } from "../../pipeline/linking/names.js";
import { proposeLinks } from "../../pipeline/linking/propose-links.js";
import { isIri } from "../../pipeline/rdf/iris.js";
import { triplesOf } from "../../pipeline/rdf/rdfjs.js";
import { page, resource, WORLD } from "../support/dbpedia.js";

const parse = (text) => triplesOf(new Parser().parse(text), "test", "test").flatMap((triple) => tidied(triple) ?? []);

/** The title that a lone concept is linked to, if any. */
function linked(triples, given, starter = new Set()) {
  const company = () => ({ words: [], neighbours: [], ...given });
  const profile = { iri: "urn:x:concept", aliases: [], isTag: false, company, ...given };
  const names = namesOf(profile);
  const resources = findCandidates(sourceInMemory(triples), [...new Set(names.map(({ key }) => key))]);
  const links = proposeLinks([{ profile, names }], { resources, starter, classes: new Map(), references: [] });
  return links.find(({ status }) => status === "machine-made")?.target.title;
}

describe("choosing a sense", () => {
  it.each([
    [{ label: "Python", definition: "A programming language." }, "Python (programming language)"],
    [{ label: "Python", definition: "A genus of large snakes." }, "Python (genus)"],
    [{ label: "Python", neighbours: ["Comedy", "Television", "Films", "Sketches", "British"] }, "Monty Python"],
    [{ label: "Python" }, undefined],
    [{ label: "stocks", words: ["market", "prices", "shares", "ticker"] }, "Stock"],
    [{ label: "stocks", words: ["soup", "bones", "simmer", "recipe", "food"] }, "Stock (food)"],
    [{ label: "stocks", definition: "A medieval punishment that held the feet." }, "Stocks"],
    [{ label: "Cobra" }, "Cobra"],
    [{ label: "Cobra", definition: "A toolkit for writing command-line programs." }, undefined],
    [{ label: "texting" }, "Text messaging"],
    [{ label: "cafe" }, "Café"],
    [{ label: "Loop" }, undefined],
  ])("%j is %s", (profile, title) => {
    expect(linked(parse(WORLD), profile)).toBe(title);
  });

  it.each([
    [{ label: "Hotels" }, "Hotel"],
    [{ label: "Weather APIs" }, "Weather"],
    [{ label: "C#" }, undefined],
    [{ label: "C++" }, "C++"],
    [{ label: "Custom" }, undefined],
    [{ label: "NFC", definition: "Near-field communication links devices that touch." }, "Near-field communication"],
    [{ label: "Flight simulators" }, "Flight simulation"],
    [{ label: "Inns", aliases: ["inns-and-hotel", "Hotel"], definition: "A hotel in the country." }, "Hotel"],
    [{ label: "Weather", aliases: ["Hotel"] }, "Weather"],
    [{ label: "Wine", words: ["grapes"], isTag: true }, "Wine"],
    [{ label: "Wine", definition: "Software that runs Windows programs." }, "Wine (software)"],
  ])("among bare titles, %j is %s", (profile, title) => {
    const titles = [
      "Hotel",
      "Wine",
      "Wine (software)",
      "Weather",
      "C",
      "C++",
      "Customs",
      "Near-field communication",
      "Flight simulation",
    ];
    expect(linked(parse(titles.map((each) => page(each)).join("")), profile)).toBe(title);
  });

  it("takes no label of another language for an English tag", () => {
    const label = (title, text) => `<${resource(title)}> <${TERMS.label}> ${text} .`;
    const source = sourceInMemory(parse(label("Cat", '"Chat"@fr') + label("Dog", '"Chien"@fr') + page("Map")));
    expect([...findCandidates(source, ["chat", "map"]).keys()]).toEqual(["map"]);
    expect([...findCandidates(source, ["chat", "chien", "map"]).keys()].sort()).toEqual(["chat", "chien", "map"]);
  });
});

describe("the starter index", () => {
  const triples = starterIndex();
  const resources = new Set(triples.map(({ subject }) => subject));

  it("has a title and a gloss for each of 600 or more resources, and no hierarchy", () => {
    const subjectsOf = (term) => triples.filter(({ predicate }) => predicate === term).map(({ subject }) => subject);
    expect(resources.size).toBeGreaterThanOrEqual(600);
    expect([...resources].every(isIri)).toBe(true);
    expect(triples.filter(({ predicate }) => predicate === TERMS.label).map(({ object }) => resource(object))).toEqual([
      ...resources,
    ]);
    expect(subjectsOf(TERMS.description)).toEqual([...resources]);
    expect(triples.every(({ literal }) => literal)).toBe(true);
  });

  it.each([
    ["Python", [], "Python (programming language)"],
    ["Security", [], "Computer security"],
    ["Securities", ["bonds", "shares"], "Security (finance)"],
    ["photo", [], "Photography"],
    ["Streaming", ["video", "audio"], "Streaming media"],
    ["Streaming", ["records", "data", "compute"], "Stream processing"],
    ["Authentication & Authorization", [], "Authentication"],
    ["Football", ["quarterback", "touchdowns"], "American football"],
    ["Miscellaneous", ["video"], undefined],
  ])("links the tag %s, with the words %j, to %s", (label, words, title) => {
    expect(linked(triples, { label, words, isTag: true }, resources)).toBe(title);
  });

  it("does not take the Python of a zoo's ontology for a programming language", () => {
    expect(linked(triples, { label: "Python", neighbours: ["Snake"] }, resources)).toBeUndefined();
  });
});
