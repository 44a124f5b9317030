import fc from "fast-check";
import { Parser } from "n3";
import oxigraph from "oxigraph";
import { expect, test } from "vitest";
import { GraphWriter } from "../../pipeline/rdf/graph-writer.js";
import { isIri, labelSlug, rebaseIri, slug } from "../../pipeline/rdf/iris.js";
import { parseLines } from "../../pipeline/rdf/triple.js";
import { labelKey } from "../../pipeline/text/label-key.js";

const seeded = { seed: 1, numRuns: 300 };
const awkward = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((chosen) => chosen.join(""));

test("any text is written so that N3 and our own reader both get it back", () => {
  const texts = fc.oneof(fc.string({ unit: "binary" }), awkward('"', "\\", "\n", " .", "<a:b>", "@en", "^^", "\u2028"));
  fc.assert(
    fc.property(texts, fc.constantFrom(undefined, "en-gb"), (text, language) => {
      const lines = Buffer.concat(new GraphWriter("g").text("a:s", "a:p", text, language).chunks()).toString();
      const [quad] = new Parser({ format: "N-Quads" }).parse(lines);
      expect([quad.object.value, quad.object.language]).toEqual([text, language ?? ""]);
      const ours = [];
      parseLines(lines, (triple) => ours.push(triple));
      expect(ours).toEqual([{ subject: "a:s", predicate: "a:p", object: text, literal: true, language }]);
    }),
    seeded,
  );
});

test("text cannot break out of an IRI", () => {
  expect(() => new GraphWriter("g").link("a:s", "a:p", "a:o> <a:x")).toThrow("Not an IRI");
});

test("whatever isIri accepts, Oxigraph's strict parser accepts", () => {
  fc.assert(
    fc.property(awkward("a", "/", "%", "%20", "[", "#", "?", ":", "@", "é", " ", "8"), (rest) => {
      if (isIri(`http://${rest}`)) expect(oxigraph.namedNode(`http://${rest}`).value).toBe(`http://${rest}`);
    }),
    seeded,
  );
  expect(["https://a.example/é?q=1#x", "urn:x:y", "/relative", "http://a b"].map(isIri)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("slugs are readable, and different things never share one", () => {
  expect(["C", "C++", "C#", "Real Time", "Q&A"].map(labelSlug)).toEqual([
    "c",
    "c_plus_plus",
    "c_sharp",
    "real-time",
    "q-and-a",
  ]);
  const labels = awkward("a", "A", "é", "e", "+", "#", " ", "-", "1", ".", "地", "plus");
  fc.assert(
    fc.property(labels, labels, (a, b) => {
      if (labelKey(a) !== labelKey(b)) expect(labelSlug(a)).not.toBe(labelSlug(b));
      if (a !== b) expect(slug(a)).not.toBe(slug(b));
      expect(labelSlug(a) + slug(a)).toMatch(/^[a-z0-9_-]+$/);
    }),
    seeded,
  );
});

test("a new base moves minted IRIs and leaves the user's own on the same host", () => {
  const moved = (iri) => rebaseIri(iri, "https://a.example/", "https://b.example/x/");
  expect(moved("https://a.example/concept/maps")).toBe("https://b.example/x/concept/maps");
  expect(moved("https://a.example/docs/maps")).toBe("https://a.example/docs/maps");
});
