import fc from "fast-check";
import { expect, test } from "vitest";
import {
  configure,
  decide,
  decideFile,
  decidePairs,
  decisions,
  edit,
  exportDecisions,
  importDecisions,
  importSources,
  run,
  select,
  taxonomy,
  undo,
} from "../../pipeline/index.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

async function imported(catalogue = SMALL_CATALOGUE) {
  const space = workspace({ references: false });
  await importSources(space.project, [space.write("apis.jsonl", catalogue)]);
  return space;
}

const accept = (project, child, parent, kind) => decidePairs(project, [{ child, parent, kind, verdict: "accept" }]);
const reject = (project, child, parent, kind) => decidePairs(project, [{ child, parent, kind, verdict: "reject" }]);
const column = async (project, pattern) =>
  (await select(project, `SELECT ?x { ${pattern} } ORDER BY ?x`)).map(({ x }) => x);
const edgesOf = (project) =>
  column(
    project,
    '?c skos:prefLabel ?child ; skos:broader/skos:prefLabel ?parent BIND(CONCAT(?child, " < ", ?parent) AS ?x)',
  );
const labelsOf = (project) => column(project, "?c a skos:Concept ; skos:prefLabel ?x");
const taggedWith = (project, label) => column(project, `?api dct:identifier ?x ; dcat:theme/skos:prefLabel "${label}"`);

test("spellings make one concept, and C, C++ and C# stay three", async () => {
  const { project } = await imported();
  expect(await labelsOf(project)).toEqual([
    "C",
    "C#",
    "C++",
    "Flights",
    "Hostels",
    "Hotels",
    "Lyrics",
    "Music",
    "Travel",
  ]);
  expect(await taggedWith(project, "Hotels")).toEqual(["beds", "rooms", "stay"]);
});

test("an accepted pair answers queries at once, an unknown label makes a concept, and undo takes both back", async () => {
  const { project } = await imported();
  const before = await taxonomy(project);
  expect((await accept(project, "Jazz", "music")).created).toEqual(["Jazz"]);
  expect(await edgesOf(project)).toEqual(["Jazz < Music"]);
  await undo(project);
  expect(await taxonomy(project)).toEqual(before);
  expect(await column(project, "?d prov:invalidatedAtTime ?time ; tl:subjectLabel ?x")).toEqual(["Jazz"]);
});

test("a rejected term becomes no concept", async () => {
  const { project } = await imported();
  await reject(project, "Banjo", "Travel");
  expect(await labelsOf(project)).not.toContain("Banjo");
  expect(await decisions(project)).toMatchObject([{ child: "Banjo", parent: "Travel", verdict: "reject" }]);
});

test("a file is recorded whole or not at all, and the error names the line", async () => {
  const { project, write } = await imported();
  const file = write("rows.tsv", "Hostels\tHotels\taccept\nHotels\tTravel\taccept\n\nTravel\tHostels\taccept\n");
  await expect(decideFile(project, file)).rejects.toThrow(/rows.tsv, line 4: "Hostels" is under "Travel".*cycle/);
  await expect(decideFile(project, write("bad.tsv", "Hotels\tTravel\tmaybe\n"))).rejects.toThrow(
    "line 1: verdict must be",
  );
  expect(await decisions(project)).toEqual([]);
  await decideFile(
    project,
    write("excel.tsv", '\ufeff"12"" Singles"\tMusic\tAccept\t\r\nHotels \tTravel\tACCEPT\tinstance\r\n\t\t\t\r\n'),
  );
  expect(await edgesOf(project)).toEqual(['12" Singles < Music', "Hotels < Travel"]);
});

test("rejecting an implied pair is recorded with a warning, and instance-of implies nothing further", async () => {
  const { project } = await imported();
  await accept(project, "Hostels", "Hotels");
  await accept(project, "Hotels", "Travel");
  expect((await reject(project, "Hostels", "Travel")).warnings).toEqual([expect.stringContaining("still under")]);
  await accept(project, "Hotels", "Industry", "instance-of");
  expect((await reject(project, "Hostels", "Industry")).warnings).toEqual([]);
});

test("a merged concept hands over its APIs and edges and points to its successor; a split parts them again", async () => {
  const { project } = await imported();
  await accept(project, "Hostels", "Travel");
  await edit(project, { edit: "merge", concept: "Hostels", into: "Flights" });
  expect(await taggedWith(project, "Flights")).toEqual(["beds", "gates", "wings"]);
  expect(await edgesOf(project)).toEqual(["Flights < Travel"]);
  expect(
    await column(project, '?old owl:deprecated true ; tl:formerLabel "Hostels" ; dct:isReplacedBy/skos:prefLabel ?x'),
  ).toEqual(["Flights"]);
  await edit(project, { edit: "split", concept: "Flights", label: "Hostels" });
  expect(await taggedWith(project, "Hostels")).toEqual(["beds"]);
  expect(await column(project, "?x owl:deprecated true")).toEqual([]);
});

test("rename, move, untag and drop leave nothing of what they replaced", async () => {
  const { project } = await imported();
  await accept(project, "Lyrics", "Travel");
  await edit(project, { edit: "move", concept: "Lyrics", parent: "Music" });
  await edit(project, { edit: "rename", concept: "Lyrics", label: "Song texts" });
  expect(await edgesOf(project)).toEqual(["Song texts < Music"]);
  await expect(edit(project, { edit: "rename", concept: "Music", label: "travel" })).rejects.toThrow("Another concept");
  await edit(project, { edit: "untag", api: "beds", concept: "Hotels" });
  expect(
    await column(
      project,
      '?api dct:identifier "beds" { ?api dcat:keyword ?x } UNION { ?api dcat:theme/skos:prefLabel ?x }',
    ),
  ).toEqual(["Hostels", "Hostels"]);
  await edit(project, { edit: "drop", concept: "Music" });
  expect([await edgesOf(project), await taggedWith(project, "Music")]).toEqual([[], []]);
});

test("a concept keeps its IRI while its spellings change from week to week", async () => {
  const { project, write } = await imported();
  const iriOf = async (label) => (await taxonomy(project)).find((concept) => concept.label === label).iri;
  const first = await iriOf("Hotels");
  const respelt = (spell) =>
    SMALL_CATALOGUE.map((api) => ({ ...api, tags: api.tags.map((tag) => (/hotels/i.test(tag) ? spell(api) : tag)) }));
  await importSources(project, [
    write(
      "apis.jsonl",
      respelt(({ id }) => (id === "beds" ? "Hotels" : "Hotel")),
    ),
  ]);
  await importSources(project, [
    write(
      "apis.jsonl",
      respelt(() => "Hotel"),
    ),
  ]);
  expect(await iriOf("Hotel")).toBe(first);
});

test("decisions outlast a re-import that drops their subject, retraining and a new base", async () => {
  const { project, write } = await imported();
  await accept(project, "Lyrics", "Travel");
  const without = await run(project, {
    inputs: [
      write(
        "apis.jsonl",
        SMALL_CATALOGUE.filter(({ id }) => id !== "words"),
      ),
    ],
  });
  expect(without.orphanedDecisions).toMatchObject([{ child: "Lyrics" }]);
  const again = await run(project, { inputs: [write("apis.jsonl", SMALL_CATALOGUE)] });
  expect(again.orphanedDecisions).toEqual([]);
  await configure(project, { base: "https://apis.example.org/v1" });
  expect(await edgesOf(project)).toContain("Lyrics < Travel");
  expect(
    await column(project, 'GRAPH ?g { ?x ?p ?o } FILTER(CONTAINS(CONCAT(STR(?x), STR(?o)), "localhost"))'),
  ).toEqual([]);
});

test("exported decisions rebuild the same taxonomy under another base, and a second import adds nothing", async () => {
  const [{ project }, other] = [await imported(), await imported()];
  await decide(project, [
    {
      type: "is-a",
      verdict: "accept",
      child: "Jazz",
      parent: "Music",
      passage: { document: "urn:doc:1", quote: "jazz", start: 3 },
    },
  ]);
  await edit(project, { edit: "merge", concept: "Hostels", into: "Hotels" });
  await edit(project, { edit: "tag", api: "blank", concept: "Lyrics" });
  await configure(other.project, { base: "https://other.example/" });
  const text = await exportDecisions(project);
  const file = other.write("decisions.jsonl", text);
  expect((await importDecisions(other.project, file)).recorded).toHaveLength(3);
  expect((await importDecisions(other.project, file)).recorded).toEqual([]);
  expect(await exportDecisions(other.project)).toBe(text);
  const rebased = JSON.stringify(await taxonomy(project)).replaceAll(
    "http://localhost:4747/",
    "https://other.example/",
  );
  expect(await taxonomy(other.project)).toEqual(JSON.parse(rebased));
  await expect(
    importDecisions(project, other.write("bad.jsonl", '{"type":"is-a","verdict":"accept"}')),
  ).rejects.toThrow("line 1");
});

test("any edits keep each tag in one concept and the taxonomy free of cycles, and undoing them restores it", async () => {
  const { project } = await imported();
  const before = await taxonomy(project);
  const name = fc.constantFrom("Hotels", "Hostels", "Travel", "Flights", "Lodging");
  const change = fc.record({
    edit: fc.constantFrom("add", "rename", "move", "merge", "split"),
    concept: name,
    label: name,
    parent: name,
    into: name,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 4, maxLength: 8 }), async (changes) => {
      for (const one of changes) await edit(project, one).catch((error) => expect(error.name).toBe("TagloomError"));
      const tags = await column(project, "?c tl:tag ?x");
      expect(tags).toEqual([...new Set(SMALL_CATALOGUE.flatMap((api) => api.tags))].sort());
      expect(await column(project, "?x skos:broader+ ?x")).toEqual([]);
      expect(await column(project, "?x skos:prefLabel ?a , ?b FILTER(?a != ?b)")).toEqual([]);
      const ids = (await decisions(project)).map(({ id }) => id);
      if (ids.length) await undo(project, ids);
      expect(await taxonomy(project)).toEqual(before);
    }),
    { seed: 3, numRuns: 25 },
  );
});
