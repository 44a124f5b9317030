import { readFileSync } from "node:fs";
import { Parser } from "n3";
import { describe, expect, it } from "vitest";
import { packageFile } from "../../../pipeline/package-files.js";
import { bundledClasses } from "../../../pipeline/taxonomy/references/classes.js";
import { openWordNet } from "../../../pipeline/taxonomy/references/wordnet.js";

const read = (name) => readFileSync(packageFile(`dist/bundled/${name}`), "utf8");

describe("WordNet", () => {
  const wordNet = openWordNet();

  it("finds the first word, the last and those between, and no others", () => {
    const words = read("wordnet-words.tsv").trimEnd().split("\n");
    for (const line of [...words.filter((_, at) => at % 500 === 0), words.at(-1)]) {
      expect(wordNet.has(line.split("\t")[0]), line).toBe(true);
    }
    expect(["goverment", "hote", "zzzzzz", "酒店", "", "\t"].filter(wordNet.has)).toEqual([]);
  });

  it("knows that a motel is a kind of hotel, and that Canada is a name", () => {
    const first = (word) => wordNet.sense(wordNet.sensesOf(word)[0]);
    expect(wordNet.sense(first("motel").broader[0]).broader).toEqual(wordNet.sensesOf("hotel"));
    expect([first("Canada").isName, first("hotel").isName]).toEqual([true, false]);
    expect(first("animal").breadth).toBeGreaterThan(first("dog").breadth);
  });

  it("ships with its licence", () => {
    expect(read("wordnet-licence.txt")).toContain("Princeton University");
  });
});

describe("the bundled ontologies", () => {
  it.each([
    ["dbo.nt", "http://dbpedia.org/ontology/Hotel", "http://dbpedia.org/ontology/Building"],
    ["schema.nt", "http://schema.org/Hotel", "http://schema.org/LodgingBusiness"],
  ])("%s has its classes and their superclasses", (file, iri, parent) => {
    const quads = new Parser({ format: "N-Triples" }).parse(read(file));
    expect(quads.some(({ subject, object }) => subject.value === iri && object.value === parent)).toBe(true);
    expect(bundledClasses().find((found) => found.iri === iri).parents).toEqual([parent]);
  });
});
