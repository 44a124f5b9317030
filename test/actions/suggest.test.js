import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { audit } from "../../pipeline/actions/audit.js";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { importSources } from "../../pipeline/actions/import.js";
import { search } from "../../pipeline/actions/search.js";
import { configure } from "../../pipeline/actions/settings.js";
import { duplicates, similar } from "../../pipeline/actions/similar.js";
import { acceptSuggestions, suggest, suggestForApis, suggestionQueue } from "../../pipeline/actions/suggest.js";
import { suggestionQuality } from "../../pipeline/actions/suggestion-quality.js";
import { openProject } from "../../pipeline/store/project.js";
import { plantedApis } from "../suggest/planted.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const UNTAGGED = [
  { id: "tides", description: "Tide tables for harbours, with wind" },
  { id: "moorings", description: "Harbour moorings and tide heights" },
  { id: "jukebox", description: "Songs, albums and playlists by artist" },
];

async function imported(apis = [...plantedApis(200), ...UNTAGGED]) {
  const space = workspace({ references: false });
  await importSources(space.project, [space.write("apis.jsonl", apis)]);
  return space;
}

const tag = (api, concept, verdict = "accept") => ({ type: "tag", verdict, api, concept });
const tagsFor = async (project, text) => (await suggest(project, text))[0].tags;
const scoreOf = async (project, text, wanted) =>
  (await tagsFor(project, text)).find(({ label }) => label === wanted)?.score ?? 0;
const modelFiles = ({ project }) =>
  readdirSync(join(project.folder, "cache")).filter((file) => file.startsWith("suggester@"));

describe("on the example catalogue", () => {
  const space = workspace();
  beforeAll(() => space.json("run", EXAMPLE_CATALOGUE), 60_000);

  test("run trains no suggester; a suggestion has its words, broader concepts and topics", async () => {
    expect(modelFiles(space)).toEqual([]);
    await decide(space.project, [{ type: "is-a", verdict: "accept", child: "Hotels", parent: "Travel" }]);
    const [{ tags, topics }] = await space.json("suggest", "Compare hotel rooms and rates for guests");
    const hotels = tags.find(({ label }) => /^hotels?$/i.test(label));
    expect(hotels.words).toContain("hotel");
    expect(hotels.broader[0].label).toMatch(/^travel$/i);
    expect(topics[0].label).toMatch(/travel|hotel/i);
  });

  test("every row of a file is answered under its own id, with a reason where there is no tag", async () => {
    const rows = [
      { id: "007", description: "Current weather, with temperature and wind" },
      { id: "weather-2", description: "zzyzx qwerty" },
      { id: "payments", description: "" },
    ];
    const answers = await space.json("suggest", "--input", space.write("new.jsonl", rows), "--top", "1");
    expect(answers.map(({ id, tags, reason }) => [id, tags[0]?.label.toLowerCase() ?? reason])).toEqual([
      ["007", "weather"],
      ["weather-2", "None of its words is known to the catalogue."],
      ["payments", "It has no words to go by."],
    ]);
  });

  test("records with no id are numbered, repeats included", async () => {
    const file = space.write("twice.csv", "name,description\nSky,Rain radar\nSky,Rain radar\nTill,Card payments\n");
    const answers = await space.json("suggest", "--input", file);
    expect(answers.map(({ id, name }) => `${id} ${name}`)).toEqual(["1 Sky", "2 Sky", "3 Till"]);
  });

  test.each(["suggest", "similar", "search"])("%s takes the words after --", async (command) => {
    const [plain, marked] = await Promise.all([space.cli(command, "hotel"), space.cli(command, "--", "-hotel")]);
    expect(marked.stdout).toBe(plain.stdout);
  });

  test("similar takes an API or a text, and says why", async () => {
    const { api, results } = await space.json("similar", "Skyscanner", "--top", "3");
    expect(api.id).toBe("skyscanner");
    expect(results.map(({ id }) => id)).not.toContain("skyscanner");
    expect(results[0].concepts.map(({ label }) => label.toLowerCase())).toContain("travel");
    expect((await similar(space.project, "cheap flights")).results[0].words).toContain("flights");
    expect(await similar(space.project, "zzyzx")).toMatchObject({ results: [], reason: expect.any(String) });
    await expect(similar(space.project, { api: "zzyzx" })).rejects.toMatchObject({ kind: "not-found" });
  });

  test("pages of a search add up to the whole, and filters agree with facets", async () => {
    const whole = await search(space.project, { query: "travel", limit: 1000 });
    const pages = await Promise.all(
      [0, 5].map((offset) => search(space.project, { query: "travel", offset, limit: 5 })),
    );
    expect(pages.flatMap(({ results }) => results)).toEqual(whole.results.slice(0, 10));
    const [first, second] = whole.facets;
    expect((await space.json("search", "travel", "--concept", second.iri)).total).toBe(second.count);
    const both = await search(space.project, { concepts: [first.iri, second.iri] });
    expect(both.total).toBeLessThanOrEqual(second.count);
  });

  test("the suggester beats the most frequent tags on held-out APIs", async () => {
    const { suggester, baseline } = await suggestionQuality(space.project);
    for (const figure of ["p1", "r5", "f1At5", "ndcgAt5"])
      expect(suggester[figure]).toBeGreaterThan(2 * baseline[figure]);
  });

  test("stored suggestions and similarities answer SPARQL, only by their graphs' names", async () => {
    for (const [command, query] of [
      ["suggest", "suggested-tags"],
      ["similar", "similar-apis"],
    ]) {
      expect((await space.json(command, "--store")).count).toBeGreaterThan(0);
      expect((await space.json("query", query)).results.bindings.length).toBeGreaterThan(0);
    }
    expect((await space.json("query", "ASK { ?s tl:suggestedFor|tl:similarApi ?o }")).boolean).toBe(false);
  }, 30_000);

  test.each([
    [["suggest", "rain", "--top", "0"], /whole number/],
    [["suggest", "--accept", "70"], /from 0 to 1/],
    [["suggest", "rain", "--all"], /cannot go with/],
    [["similar"], /Name an API/],
    [["search", "--concept", "zzyzx"], /No concept is named/],
  ])("%j is refused", async (words, message) => {
    const { code, stderr } = await space.cli(...words);
    expect([code > 0, stderr]).toEqual([true, expect.stringMatching(message)]);
  });
});

describe("decisions", () => {
  test("are learnt without training, and a fresh project with no cache agrees", async () => {
    const space = await imported();
    const { project } = space;
    const before = await scoreOf(project, UNTAGGED[0].description, "Weather");
    const files = modelFiles(space);
    await decide(project, [tag("tides", "Marine"), tag("tides", "Weather", "reject")]);

    expect((await tagsFor(project, "tide times in harbours"))[0].label).toBe("Marine");
    expect(await scoreOf(project, UNTAGGED[0].description, "Weather")).toBeLessThan(before / 2);
    const warm = await suggestForApis(project, { apis: ["tides", "moorings"] });
    expect(warm[0].tags.filter(({ label }) => ["Marine", "Weather"].includes(label))).toEqual([]);
    expect(modelFiles(space)).toEqual(files);

    rmSync(join(project.folder, "cache"), { recursive: true });
    expect(await suggestForApis(openProject(project.folder), { apis: ["tides", "moorings"] })).toEqual(warm);
  });

  test("a tag taken off an API does not count against the concept that it is merged into", async () => {
    const both = { id: "both", description: "Guest rooms and hostel nights", tags: ["Hotels", "Hostels"] };
    const { project } = await imported([...plantedApis(200), both]);
    await decide(project, [tag("both", "Hostels", "reject")]);
    await decide(project, [{ type: "same", verdict: "accept", concept: "Hostels", into: "Hotels" }]);
    const clean = await imported([...plantedApis(200), { ...both, tags: ["Hotels"] }]);
    const scores = [project, clean.project].map((one) => scoreOf(one, "guest rooms and suites", "Hotels"));
    expect(await scores[0]).toBeCloseTo(await scores[1], 2);
  });

  test("are trained on once they add up, and the next one again trains nothing", async () => {
    const space = await imported();
    await suggest(space.project, "rain");
    const weather = plantedApis(40).filter(({ tags }) => tags[0] === "Weather");
    await decide(
      space.project,
      weather.map(({ id }) => tag(id, "Climate")),
    );
    expect(await scoreOf(space.project, "rain forecast and wind", "Climate")).toBeGreaterThan(0.05);
    const files = modelFiles(space);
    expect(files.length).toBe(2);
    await decide(space.project, [tag("jukebox", "Music")]);
    await suggest(space.project, "rain");
    expect(modelFiles(space)).toEqual(files);
  });

  test("accepting in bulk tags the sure APIs in one batch, which leaves the queue and can be undone", async () => {
    const { project } = await imported();
    expect((await suggestionQueue(project))[0]).toMatchObject({ api: { id: "jukebox" }, label: "Music" });
    expect((await audit(project, { kinds: ["missing"] })).findings[0].fix).toMatchObject({ verdict: "accept" });
    await acceptSuggestions(project, { minScore: 0.9 });
    const untagged = async () => (await suggestForApis(project)).map(({ id }) => id);
    expect(await untagged()).toEqual(["tides", "moorings"]);
    expect((await suggestionQueue(project, { minScore: 0.9 })).map(({ api }) => api.id)).not.toContain("jukebox");
    await undo(project);
    expect(await untagged()).toContain("jukebox");
  });
});

describe("a catalogue with no tags", () => {
  const apis = [
    { id: "a", name: "Vehicle tax", description: "The API gives developers the vehicle tax that is due." },
    { id: "b", name: "Vehicle history", description: "The API gives developers the owners of a vehicle." },
    { id: "c", name: "Flood warnings", description: "The API gives developers flood warnings for each river." },
    { id: "d", name: "Flood warnings", description: "The API gives developers flood warnings for each river." },
  ];
  const labelsFor = async (project, id) =>
    (await suggestForApis(project, { apis: [id] }))[0].tags.map(({ label }) => label);

  test("gets its own key phrases, which can be accepted and rejected", async () => {
    const { project } = await imported(apis);
    expect((await labelsFor(project, "b"))[0]).toBe("vehicle");
    expect((await labelsFor(project, "c"))[0]).toBe("flood warnings");
    expect((await labelsFor(project, "a")).join()).not.toMatch(/api|developer/i);
    await decide(project, [tag("c", "flood warnings"), tag("b", "vehicle", "reject")]);
    expect(await labelsFor(project, "b")).not.toContain("vehicle");
    expect((await suggestForApis(project, { apis: ["d"] }))[0].tags[0].concept).toMatch(/flood-warnings$/);
    expect((await duplicates(project, { minScore: 0.9 })).map((group) => group.apis.map(({ id }) => id))).toEqual([
      ["c", "d"],
    ]);
  });

  test("is not offered a dropped tag again, nor any new one once its vocabulary is closed", async () => {
    const space = await imported(apis);
    await decide(space.project, [tag("a", "vehicle")]);
    await decide(space.project, [{ type: "concept", verdict: "reject", concept: "vehicle" }]);
    expect(await labelsFor(space.project, "b")).not.toContain("vehicle");
    await configure(space.project, { closedVocabulary: true });
    expect(await labelsFor(space.project, "c")).toEqual([]);
  });

  test("gets an imported vocabulary's concepts by any of their labels", async () => {
    const space = await imported(apis);
    const turtle = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
      :transport a skos:Concept ; skos:prefLabel "Transport" .
      :cars a skos:Concept ; skos:prefLabel "Cars" ; skos:altLabel "vehicles" ; skos:broader :transport .`;
    await importSources(space.project, [space.write("terms.ttl", turtle)], { as: "ontology" });
    const [{ tags }] = await suggestForApis(space.project, { apis: ["b"] });
    expect(tags[0]).toMatchObject({
      label: "Cars",
      basis: "vocabulary",
      words: expect.arrayContaining(["vehicle"]),
      broader: [{ label: "Transport" }],
    });
    expect((await search(space.project, "transport")).results.map(({ id }) => id).sort()).toEqual(["a", "b"]);
  });
});

test("a view with only the public graphs is trained on its own tags", async () => {
  const { project } = await imported();
  await decide(project, [tag("tides", "Marine")]);
  const view = (await project.read()).variant({ keep: ({ audience }) => audience === "public" });
  expect((await tagsFor(view, "tide times in harbours"))[0].label).toBe("Marine");
  expect((await tagsFor(view, "rain forecast"))[0].label).toBe("Weather");
});

test("a catalogue's own stop words join no APIs and lead to no tag", async () => {
  const { project } = await imported(
    [
      ["Fahrpläne der Züge und Busse für die Reisenden", "Verkehr"],
      ["Fahrpläne der Züge und Busse für die Reisenden", "Verkehr"],
      ["Warnungen vor Sturm und Regen für die Küste", "Wetter"],
      ["Preise für Strom und Gas an der Börse", "Energie"],
    ].map(([description, label], at) => ({ id: `${at}`, name: "Dienst", description, tags: [label] })),
  );
  const ids = ({ results }) => results.map(({ id }) => id);
  expect(ids(await search(project, "Sturm und Hagel"))).toEqual(["2"]);
  expect(ids(await search(project, "vor"))).toEqual(["2"]);
  expect(ids(await similar(project, "Sturm und Hagel"))).toEqual(["2"]);
  expect(await tagsFor(project, "Termine für die Müllabfuhr")).toEqual([]);
  expect(await duplicates(project)).toMatchObject([{ score: 1, apis: [{ id: "0" }, { id: "1" }] }]);
});

test("an empty answer says when there are no tags or no APIs to go by", async () => {
  expect((await (await imported(UNTAGGED)).cli("audit")).stdout).toContain("3 APIs have no tag");
  const { cli, write } = workspace();
  await cli("import", write("notes.txt", "Trees such as oaks."), "--as", "documents");
  expect((await cli("duplicates")).stderr).toContain("the project has no APIs");
});
