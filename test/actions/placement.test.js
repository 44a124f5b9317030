import { beforeAll, describe, expect, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { importSources } from "../../pipeline/actions/import.js";
import { placeCatalogue } from "../../pipeline/actions/placement.js";
import { run } from "../../pipeline/actions/run.js";
import { acceptSuggestions, suggest, suggestForApis } from "../../pipeline/actions/suggest.js";
import { describePlacement } from "../../pipeline/cli/placement-output.js";
import { LABELS, plantedApis } from "../suggest/planted.js";
import { workspace } from "../support/project.js";

const SCHEME = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
  :weather a skos:Concept ; skos:prefLabel "Weather" .
  :payments a skos:Concept ; skos:prefLabel "Payments" ; skos:definition "Refunds and invoices" .
  :music a skos:Concept ; skos:prefLabel "Music" ; skos:definition "An art" ;
    skos:scopeNote "Playlists and lyrics, on vinyl too. Not for geocodes, streets or routes." .
  :hotels a skos:Concept ; skos:prefLabel "Hotels" ; skos:altLabel "Lodging" ; skos:broader :travel .
  :travel a skos:Concept ; skos:prefLabel "Travel" .
  :chess a skos:Concept ; skos:prefLabel "Chess" .`;

// The scheme has nothing for maps, and only one weather API in four says "weather".
const APIS = plantedApis(200, { words: 8 }).map(({ id, description, tags: [subject] }, at) => ({
  id,
  subject,
  description: at % 20 === 0 ? `Weather: ${description}` : description,
}));
const subjectOf = ({ id }) => APIS.find((api) => api.id === id).subject;

async function placed(apis = APIS) {
  const { project, write } = workspace({ references: false });
  await importSources(project, [write("scheme.ttl", SCHEME)], { as: "ontology" });
  const inputs = apis.length
    ? [
        write(
          "apis.jsonl",
          apis.map(({ id, description }) => ({ id, description })),
        ),
      ]
    : [];
  await run(project, { inputs, settings: { closedVocabulary: true } });
  return project;
}

describe("a scheme with no examples", () => {
  let placement;
  beforeAll(async () => {
    placement = await placeCatalogue(await placed(), { minScore: 0.3 });
  });

  test.each([
    ["Weather", "the APIs that name it"],
    ["Payments", "its definition"],
    ["Music", "its scope note"],
    ["Hotels", "another label"],
  ])("finds %s by %s", (label) => {
    const right = placement.placed.filter((row) => subjectOf(row) === label && row.tags[0].label === label);
    expect(right.length).toBeGreaterThanOrEqual(36);
  });

  test("lists the APIs that fit nothing and the concepts that nothing fits", () => {
    expect(placement.unplaced.filter((row) => subjectOf(row) === "Maps").length).toBe(40);
    expect(placement.unused.map(({ label }) => label)).toEqual(["Chess"]);
    expect(describePlacement(placement).join("\n")).toMatch(/APIs fit no concept.*No API fits 1 concept: Chess/s);
  });
});

test("a scheme alone places a new text by the words of its notes", async () => {
  const [{ tags }] = await suggest(await placed([]), "Buy vinyl");
  expect(tags[0]).toMatchObject({ label: "Music", words: ["vinyl"], basis: "vocabulary" });
});

test("examples of one concept neither draw the other APIs to it nor make them worse", async () => {
  const project = await placed();
  const others = APIS.filter(({ subject }) => LABELS.slice(1, 4).includes(subject)).map(({ id }) => id);
  const rightCount = async () =>
    (await suggestForApis(project, { apis: others })).filter((row) => row.tags[0].label === subjectOf(row)).length;
  const before = await rightCount();
  const weather = APIS.filter(({ subject }) => subject === "Weather");
  for (const batch of [weather.slice(0, 1), weather.slice(1, 5), weather.slice(5)]) {
    await decide(
      project,
      batch.map(({ id }) => ({ type: "tag", verdict: "accept", api: id, concept: "Weather" })),
    );
    expect(await rightCount()).toBeGreaterThanOrEqual(before);
  }
  expect((await suggest(project, "geocode a street address"))[0].tags[0]?.score ?? 0).toBeLessThan(0.3);
});

test("the sure placements are accepted in one batch, and the trained model takes over", async () => {
  const project = await placed();
  await acceptSuggestions(project, { minScore: 0.6 });
  const left = await suggestForApis(project);
  expect(left.filter((row) => subjectOf(row) === "Maps").length).toBe(40);
  expect(left.length).toBeLessThan(100);
  expect((await suggest(project, "storm and snow"))[0].tags[0]).toMatchObject({ label: "Weather", basis: "learnt" });
});
