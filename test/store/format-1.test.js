// test/fixtures/format-1 is a project as format version 1 saved it, on model-written data. Never regenerate it.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import {
  decisions,
  documents,
  exportCatalogue,
  link,
  run,
  select,
  status,
  taxonomy,
  topics,
  undo,
} from "../../pipeline/index.js";
import { packageFile } from "../../pipeline/package-files.js";
import { workspace } from "../support/project.js";

const BASE = "https://apis.example.org/";

async function expectWhole(project) {
  const found = await status(project);
  expect(found).toMatchObject({ apis: 9, concepts: 8, orphanedDecisions: [] });
  expect(found.settings).toMatchObject({
    base: BASE,
    topics: 3,
    ignoreTags: ["C"],
    references: false,
    hide: ["api:blank"],
  });
  expect(found.sources.map(({ kind }) => kind)).toEqual(["catalogue", "ontology", "reference", "dbpedia", "documents"]);
  expect((await decisions(project)).map(({ verdict, child, parent }) => [verdict, child, parent])).toEqual([
    ["accept", "Jazz", "Music"],
    ["reject", "Lyrics", "Tourism"],
    ["accept", "Hostels", "Hotel"],
    ["accept", "Flights", "Air travel"],
    ["reject", "WORDS", "Music"],
    ["accept", "Lyrics", "http://dbpedia.org/resource/Lyrics"],
  ]);
  expect(Object.fromEntries((await taxonomy(project)).map((concept) => [concept.label, concept]))).toMatchObject({
    "Air travel": { iri: `${BASE}concept/flights`, apis: 2 },
    Hotel: { iri: "https://example.org/hotel", apis: 3, broader: ["https://example.org/tourism"] },
    Jazz: { broader: [`${BASE}concept/music`] },
    Lyrics: { links: ["http://dbpedia.org/resource/Lyrics"] },
    Music: { apis: 1, links: ["http://dbpedia.org/resource/Music"] },
  });
  expect(await topics(project)).toHaveLength(3);
  expect(await select(project, 'SELECT ?api { ?api dct:identifier "beds" }')).toEqual([
    { api: `${BASE}api/apis/beds` },
  ]);
  expect(await exportCatalogue(project)).toContain(",Lyrics,t-words");
  expect(JSON.stringify(await documents(project))).toContain("notes");
}

test("a format-1 project opens whole, and is whole after a new run", async () => {
  const { project } = workspace();
  cpSync(packageFile("test/fixtures/format-1"), project.folder, { recursive: true });
  await expectWhole(project);
  await run(project);
  await link(project);
  await expectWhole(project);
  expect(await undo(project)).toMatchObject([{ id: "6" }]);
});
