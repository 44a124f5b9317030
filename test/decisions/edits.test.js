import { describe, expect, test } from "vitest";
import { changeFilter, publicWorkingView } from "../../pipeline/actions/public-view.js";
import {
  decide,
  decidePairs,
  decisions,
  edit,
  exportDecisions,
  exportOntology,
  importDecisions,
  importSources,
  select,
  undo,
} from "../../pipeline/index.js";
import { workspace } from "../support/project.js";
import { entryOf, learnedProject, MACHINE_TREE, parentsOf } from "./support.js";

const changed = (changes) =>
  Object.fromEntries(Object.entries({ ...MACHINE_TREE, ...changes }).filter(([, parent]) => parent !== null));

test.each([
  [{ edit: "merge", concept: "Jazz", into: "Travel" }, { Jazz: null }, "Merged Jazz into Travel."],
  [{ edit: "merge", concept: "Lyrics", into: "Travel" }, { Lyrics: null }, "Merged Lyrics into Travel."],
  [{ edit: "merge", concept: "Jazz", into: "Trams" }, { Jazz: null }, "Merged Jazz into Trams."],
  [{ edit: "merge", concept: "Jazz", into: "Weather" }, { Jazz: null }, "Merged Jazz into Weather."],
  [{ edit: "merge", concept: "Hotels", into: "Hostels" }, { Hotels: null, Hostels: "Lodging" }, expect.any(String)],
  [
    { edit: "merge", concept: "Music", into: "Trams" },
    { Music: null, Jazz: "Trams", Lyrics: "Trams" },
    expect.any(String),
  ],
  [{ edit: "drop", concept: "Hotels" }, { Hotels: null, Hostels: "Lodging" }, "Dropped Hotels."],
  [{ edit: "drop", concept: "Transit" }, { Transit: null, Trams: "Travel", Luggage: "Travel" }, "Dropped Transit."],
  [{ edit: "drop", concept: "Music" }, { Music: null, Jazz: "", Lyrics: "Jazz" }, "Dropped Music."],
  [{ edit: "move", concept: "Transit" }, { Transit: "" }, "Moved Transit from Travel to the top."],
  [{ edit: "move", concept: "Luggage", parent: "Hotels" }, { Luggage: "Hotels" }, "Moved Luggage under Hotels."],
])("%j changes only what it should, and says what it did", async (change, expected, sentence) => {
  const { project } = await learnedProject();
  expect((await edit(project, change)).recorded).toMatchObject([{ sentence }]);
  expect(await parentsOf(project)).toEqual(changed(expected));
});

test("a placed child of a dropped concept goes to the parent that the machine gave that concept", async () => {
  const { project } = await learnedProject();
  await edit(project, [
    { edit: "move", concept: "Weather", parent: "Transit" },
    { edit: "move", concept: "Jazz", parent: "Hotels" },
    { edit: "drop", concept: "Transit" },
    { edit: "drop", concept: "Hotels" },
  ]);
  expect(await parentsOf(project)).toMatchObject({ Weather: "Travel", Jazz: "Lodging" });
});

test("a decided leaf that is merged into a root leaves the root at the top", async () => {
  const { project } = await learnedProject();
  await edit(project, { edit: "move", concept: "Jazz", parent: "Hotels" });
  await edit(project, { edit: "merge", concept: "Jazz", into: "Music" });
  expect(await parentsOf(project)).toEqual(changed({ Jazz: null }));
});

test("a move keeps the kind of the edge, and says so when it turns a branch over", async () => {
  const { project } = await learnedProject();
  await decidePairs(project, [{ child: "Jazz", parent: "Music", kind: "instance-of", verdict: "accept" }]);
  await edit(
    project,
    ["Jazz", "Lyrics"].map((concept) => ({ edit: "move", concept, parent: "Weather" })),
  );
  const kinds = [await entryOf(project, "Jazz"), await entryOf(project, "Lyrics")].map(({ edges }) => edges[0].kind);
  expect(kinds).toEqual(["instance-of", "broader"]);
  const before = await parentsOf(project);
  const { warnings } = await edit(project, { edit: "move", concept: "Travel", parent: "Trams" }, { dryRun: true });
  expect([warnings, await parentsOf(project)]).toEqual([[expect.stringContaining("turns the branch over")], before]);
});

test("a grouping is accepted and rejected like any edge, and a whole branch is accepted at once", async () => {
  const { project } = await learnedProject();
  await decidePairs(project, [
    { child: "Lyrics", parent: "Music", verdict: "accept" },
    { child: "Luggage", parent: "Transit", verdict: "reject" },
  ]);
  expect((await entryOf(project, "Lyrics")).edges).toMatchObject([{ kind: "broader", origin: "decision" }]);
  const before = await parentsOf(project);
  expect(before.Luggage).not.toBe("Transit");
  const { recorded } = await edit(project, { edit: "accept", concept: "Lodging", branch: true });
  expect(recorded.map(({ child }) => child)).toEqual(["Lodging", "Hotels", "Hostels"]);
  expect(await parentsOf(project)).toEqual(before);
});

test("a batch is all or none, and its undo leaves a later one alone", async () => {
  const { project } = await learnedProject();
  const moves = (...concepts) => concepts.map((concept) => ({ edit: "move", concept, parent: "Weather" }));
  await expect(edit(project, moves("Jazz", "Hotles"))).rejects.toThrow('"Hotles". Did you mean "Hotels"?');
  const { batch } = await edit(project, moves("Jazz", "Hotels"));
  await edit(project, moves("Trams"));
  await undo(project, [], { batch });
  await expect(undo(project, [], { batch })).rejects.toThrow("no standing decision");
  expect(await parentsOf(project)).toEqual(changed({ Trams: "Weather" }));
});

test("a slip of the keys makes no concept silently", async () => {
  const { project } = await learnedProject();
  const slip = { edit: "tag", api: "Jazz service", concept: "Musik" };
  await expect(edit(project, slip, { create: false })).rejects.toThrow('Did you mean "Music"?');
  expect(await edit(project, slip)).toMatchObject({
    created: ["Musik"],
    warnings: [expect.stringContaining('"Music"')],
  });
});

test("a new name cannot swallow the concept that once had it", async () => {
  const { project } = await learnedProject();
  await edit(project, { edit: "rename", concept: "Jazz", label: "Swing" });
  await expect(edit(project, { edit: "rename", concept: "Lyrics", label: "Jazz" })).rejects.toThrow('tag of "Swing"');
});

describe("an agent", () => {
  const AGENT = { agent: "helper" };

  test.each([
    [
      { edit: "move", concept: "Jazz", parent: "Weather" },
      { edit: "move", concept: "Jazz", parent: "Travel" },
    ],
    [
      { edit: "accept", concept: "Jazz" },
      { edit: "merge", concept: "Jazz", into: "Lyrics" },
    ],
    [
      { edit: "accept", concept: "Jazz" },
      { edit: "drop", concept: "Music" },
    ],
    [
      { edit: "move", concept: "Jazz" },
      { edit: "move", concept: "Jazz", parent: "Lyrics" },
    ],
    [
      { edit: "drop", concept: "Jazz" },
      { edit: "add", label: "Jazz" },
    ],
    [
      { edit: "rename", concept: "Jazz", label: "Swing" },
      { edit: "rename", concept: "Swing", label: "Bop" },
    ],
    [
      { edit: "merge", concept: "Jazz", into: "Music" },
      { edit: "split", concept: "Music", label: "Jazz" },
    ],
    [
      { edit: "untag", api: "Jazz-api", concept: "Jazz" },
      { edit: "tag", api: "Jazz-api", concept: "Jazz" },
    ],
  ])("after a person's %j cannot %j", async (first, second) => {
    const { project } = await learnedProject();
    await edit(project, first);
    await expect(edit(project, second, AGENT)).rejects.toThrow("An agent cannot override");
    await expect(undo(project, [], AGENT)).rejects.toThrow("no decision");
  });

  test("is marked as one, is overruled by a person, and is undone as a whole", async () => {
    const { project } = await learnedProject();
    await edit(project, { edit: "move", concept: "Jazz", parent: "Weather" }, AGENT);
    await edit(project, { edit: "move", concept: "Trams", parent: "Weather" }, AGENT);
    await edit(project, { edit: "accept", concept: "Trams" });
    await edit(project, { edit: "drop", concept: "Luggage" }, AGENT);
    expect((await entryOf(project, "Jazz")).edges).toMatchObject([{ origin: "agent" }]);
    expect(await decisions(project, { agents: true })).toMatchObject(Array(3).fill({ reviewer: "helper" }));
    await undo(project, [], { agents: true });
    expect(await parentsOf(project)).toEqual(changed({ Trams: "Weather" }));
  });

  test("does not override a person through an imported file", async () => {
    const [{ project, write }, other] = [await learnedProject(), await learnedProject()];
    await edit(project, { edit: "move", concept: "Jazz", parent: "Weather" });
    await edit(other.project, { edit: "move", concept: "Jazz", parent: "Travel" }, AGENT);
    await importDecisions(project, write("theirs.jsonl", await exportDecisions(other.project)));
    expect((await parentsOf(project)).Jazz).toBe("Weather");
  });
});

describe("definitions, translations and related concepts", () => {
  const NOTES = [
    { edit: "define", concept: "Hotels", text: "Places to stay." },
    { edit: "define", concept: "Hotels", text: "Lieux de séjour.", language: "fr" },
    { edit: "label", concept: "Hotels", label: "Hôtels", language: "fr", preferred: true },
    { edit: "label", concept: "Hotels", label: "Music", language: "de" },
    { edit: "relate", concept: "Hotels", other: "Weather" },
  ];
  const statements = async (project) =>
    (
      await select(
        project,
        `SELECT DISTINCT ?x { ?c skos:prefLabel ?name FILTER(STR(?name) = "Hotels")
          { ?c skos:definition|skos:prefLabel|skos:altLabel ?v } UNION { ?c ^skos:related/skos:prefLabel ?v }
          BIND(CONCAT(STR(?v), "@", LANG(?v)) AS ?x) } ORDER BY ?x`,
      )
    ).map(({ x }) => x);

  test("are decisions: they answer queries, travel, and can be taken off", async () => {
    const [{ project }, other] = [await learnedProject(), await learnedProject()];
    await edit(project, NOTES);
    const all = ["Hotels@", "Hôtels@fr", "Lieux de séjour.@fr", "Music@de", "Places to stay.@", "Weather@"];
    await importDecisions(other.project, other.write("decisions.jsonl", await exportDecisions(project)));
    expect([await statements(project), await statements(other.project)]).toEqual([all, all]);
    expect(await parentsOf(project)).toEqual(MACHINE_TREE);
    await edit(project, [
      { edit: "define", concept: "Hotels" },
      { edit: "unlabel", concept: "Hotels", label: "Music", language: "de" },
      { edit: "unrelate", concept: "Weather", other: "Hotels" },
    ]);
    expect(await statements(project)).toEqual(["Hotels@", "Hôtels@fr", "Lieux de séjour.@fr"]);
  });

  test("keep to SKOS: nothing is related to a concept above it", async () => {
    const { project } = await learnedProject();
    await edit(project, { edit: "relate", concept: "Hostels", other: "Lodging" });
    expect(await select(project, "SELECT ?a { ?a skos:related ?b ; skos:broader+ ?b }")).toEqual([]);
    await decide(project, [{ type: "is-a", verdict: "accept", child: "Hostels", parent: "Lodging" }]);
    expect(await select(project, "SELECT ?a { ?a skos:related ?b }")).toEqual([]);
    await expect(edit(project, { edit: "relate", concept: "Lodging", other: "Hostels" })).rejects.toThrow("SKOS");
  });

  test("amend an imported thesaurus, and survive its export", async () => {
    const { project, write } = workspace({ references: false });
    const load = (text) => importSources(project, [write("terms.ttl", text)], { as: "ontology" });
    await load(`@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .
      :h a skos:Concept ; skos:prefLabel "Hotels"@en , "Auberges"@fr ; skos:definition "Old."@en ; skos:related :m .
      :w a skos:Concept ; skos:prefLabel "Weather"@en . :m a skos:Concept ; skos:prefLabel "Music"@en .`);
    await edit(project, [...NOTES, { edit: "unrelate", concept: "Music", other: "Hotels" }]);
    const all = ["Hotels@en", "Hôtels@fr", "Lieux de séjour.@fr", "Music@de", "Places to stay.@en", "Weather@en"];
    expect(await statements(project)).toEqual(all);
    await load((await exportOntology(project)).text);
    expect(await statements(project)).toEqual(all);
    expect(await exportOntology(project)).toMatchObject({ added: [], removed: [] });
  });
});

test("the public sees the children of a dropped concept where the owner does", async () => {
  const { project } = await learnedProject();
  await edit(project, [
    { edit: "move", concept: "Jazz", parent: "Lyrics" },
    { edit: "move", concept: "Lyrics", parent: "Travel" },
    { edit: "drop", concept: "Lyrics" },
  ]);
  await changeFilter(project, { hide: ["api:Weather-api"] });
  expect((await parentsOf(await publicWorkingView(project))).Jazz).toBe("Travel");
});
