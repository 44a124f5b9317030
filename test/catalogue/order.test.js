import fc from "fast-check";
import { expect, test } from "vitest";
import { recordsOf } from "./sample-files.js";

const inAnyOrder = (lines, check) =>
  fc.assert(fc.asyncProperty(fc.shuffledSubarray(lines, { minLength: lines.length }), check), { seed: 3, numRuns: 25 });

test("RDF gives the same records in any order of statements", async () => {
  const head = "@prefix dcat: <http://www.w3.org/ns/dcat#> . @prefix dct: <http://purl.org/dc/terms/> .\n";
  const lines = [
    "<urn:a> a dcat:DataService .",
    "<urn:a> dcat:landingPage <https://example.org/2> .",
    "<urn:a> dcat:landingPage <https://example.org/1> .",
    "<urn:a> dcat:servesDataset _:x .",
    "<urn:a> dcat:servesDataset _:y .",
    '_:x dct:title "Roads"; dcat:keyword "roads" .',
    '_:y dct:title "Paths"; dcat:keyword "paths" .',
    '_:b a dcat:DataService; dct:title "B"; dcat:keyword "z" .',
    '_:b dcat:keyword "y" .',
    '_:c a dcat:DataService; dct:title "C" .',
  ];
  const expected = await recordsOf("a.ttl", head + lines.join("\n"));
  expect(expected[2]).toMatchObject({ description: "Paths\nRoads", url: "https://example.org/1" });
  await inAnyOrder(lines, async (some) => {
    expect(await recordsOf("a.ttl", head + some.join("\n"))).toEqual(expected);
  });
});

test("the rows of one id are joined in any order", async () => {
  await inAnyOrder(["7,,,a", "7,Maps,Draws maps,b", "7,Maps,,c"], async (rows) => {
    const [record, ...others] = await recordsOf("a.csv", ["id,name,description,tag", ...rows].join("\n"));
    expect([{ ...record, tags: record.tags.toSorted() }, ...others]).toEqual([
      { id: "7", name: "Maps", description: "Draws maps", tags: ["a", "b", "c"] },
    ]);
  });
});
