import fc from "fast-check";
import { Parser } from "n3";
import { expect, test } from "vitest";
import { GraphWriter } from "../../pipeline/rdf/graph-writer.js";
import { triplesIn } from "../../pipeline/rdf/triple.js";

const iri = fc.constantFrom("urn:x:a", "http://example.org/é", "http://example.org/b#c");
const text = fc.string({ unit: fc.constantFrom("a", " ", '"', "\\", "\n", "é", "天", "😀", "\ud800") });
const triple = fc.oneof(
  fc.record({ subject: iri, predicate: iri, object: iri }),
  fc.record({
    subject: iri,
    predicate: iri,
    // Long ones cross the writer's pieces and chunks.
    object: fc.tuple(text, fc.constantFrom(1, 1, 1, 4000)).map(([piece, times]) => piece.repeat(times)),
    literal: fc.constant(true),
    language: fc.constantFrom(undefined, "", "fr"),
    datatype: fc.constantFrom(undefined, "urn:x:type"),
  }),
);

test("the triples that a writer holds are those that its text gives back, to our parser and to n3's", () => {
  fc.assert(
    fc.property(fc.array(triple, { maxLength: 40 }), fc.array(triple), (first, second) => {
      const writer = new GraphWriter("g", []).addAll(first);
      writer.append(new GraphWriter("g", []).addAll(second));
      expect(writer.triples).toHaveLength(first.length + second.length);
      expect(writer.chunks().flatMap((chunk) => triplesIn(chunk))).toEqual(writer.triples);
      const quads = new Parser({ format: "N-Quads" }).parse(Buffer.concat(writer.chunks()).toString());
      expect(quads.map(({ object }) => object.value)).toEqual(writer.triples.map(({ object }) => object));
    }),
    { seed: 1, numRuns: 50 },
  );
});
