import { expect, test } from "vitest";
import { requireRoomInEmbeddedStore } from "../../pipeline/store/sparql/engine.js";

test.each([
  ["13M short quads", { triples: 13e6, bytes: 1.3e9 }],
  ["10M quads with descriptions", { triples: 9_994_691, bytes: 2.2e9 }],
])("%s, at which Oxigraph dies, are refused with the way out", (_, graph) => {
  expect(() => requireRoomInEmbeddedStore([graph])).toThrow(/quads need about \d\.\d GB.*--store URL/);
});

test("the graphs of 150,000 APIs fit", () => {
  expect(() => requireRoomInEmbeddedStore([{ triples: 3.1e6, bytes: 0.7e9 }])).not.toThrow();
});
