import { expect, test, vi } from "vitest";
import {
  configure,
  decidePairs,
  decisions,
  edit,
  exportDecisions,
  exportOntology,
  importDecisions,
  importSources,
  run,
  select,
  taxonomy,
  undo,
} from "../../pipeline/index.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const HEAD = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/concept/> .\n";
const term = (name, label, parent) =>
  `:${name} a skos:Concept ; skos:prefLabel "${label}"@en ${parent ? `; skos:broader :${parent}` : ""} .\n`;

/** A project with short ways to do and to ask things. */
async function session({ catalogue, thesaurus } = { catalogue: SMALL_CATALOGUE }) {
  const { project, write } = workspace({ references: false });
  const column = async (pattern) =>
    (await select(project, `SELECT DISTINCT ?x { ${pattern} } ORDER BY ?x`)).map(({ x }) => x);
  const rule = (verdict) => (child, parent, kind) => decidePairs(project, [{ child, parent, kind, verdict }]);
  const importCatalogue = (apis) => importSources(project, [write("apis.jsonl", apis)]);
  const importThesaurus = (text) => importSources(project, [write("terms.ttl", HEAD + text)], { as: "ontology" });
  if (thesaurus) await importThesaurus(thesaurus);
  if (catalogue) await importCatalogue(catalogue);
  return {
    project,
    write,
    column,
    importCatalogue,
    importThesaurus,
    accept: rule("accept"),
    reject: rule("reject"),
    merge: (concept, into) => edit(project, { edit: "merge", concept, into }),
    reimportExport: async () => importThesaurus((await exportOntology(project)).text),
    concept: async (label) => (await taxonomy(project)).find((concept) => concept.label === label),
    orphans: async () => (await decisions(project)).filter(({ orphaned }) => orphaned),
    taggedWith: (label) => column(`?api dct:identifier ?x ; dcat:theme/skos:prefLabel ?l FILTER(STR(?l) = "${label}")`),
    edges: () =>
      column('?c skos:prefLabel ?a ; skos:broader/skos:prefLabel ?b BIND(CONCAT(STR(?a), " < ", STR(?b)) AS ?x)'),
  };
}

const respelt = (spellings) =>
  SMALL_CATALOGUE.map((api) => ({ ...api, tags: api.tags.map((tag) => spellings[tag] ?? tag) }));

test("a catalogue that adopts a rename keeps the concept's IRI and edges", async () => {
  const user = await session();
  const { iri } = await user.concept("Lyrics");
  await user.accept("Lyrics", "Music");
  await edit(user.project, { edit: "rename", concept: "Lyrics", label: "Song texts" });
  await user.importCatalogue(respelt({ Lyrics: "Song texts" }));
  expect((await user.concept("Song texts")).iri).toBe(iri);
  expect([await user.edges(), await user.taggedWith("Song texts")]).toEqual([["Song texts < Music"], ["words"]]);
  expect(await user.orphans()).toEqual([]);
});

test.each([
  ["merged", { Hostels: "Hotels" }],
  ["surviving", { Hotels: "Hostels", hotels: "Hostels" }],
])("a merge holds when the catalogue stops using the %s tag", async (_, spellings) => {
  const user = await session();
  await user.accept("Hostels", "Travel");
  await user.merge("Hostels", "Hotels");
  await user.importCatalogue(respelt(spellings));
  expect(await user.edges()).toEqual(["Hotels < Travel"]);
  expect(await user.column("?old owl:deprecated true ; tl:formerLabel ?x")).toEqual(["Hostels"]);
  expect([await user.taggedWith("Hotels"), await user.orphans()]).toEqual([["beds", "rooms", "stay"], []]);
});

test("what was taken from a concept before a merge is not taken from the one it joins", async () => {
  const user = await session();
  await user.accept("Hotels", "Travel");
  await user.reject("Hostels", "Travel");
  await edit(user.project, { edit: "move", concept: "Hostels", parent: "Music" });
  await edit(user.project, { edit: "untag", api: "beds", concept: "Hostels" });
  await user.merge("Hostels", "Hotels");
  expect(await user.edges()).toEqual(["Hotels < Music", "Hotels < Travel"]);
  expect(await user.taggedWith("Hotels")).toEqual(["beds", "rooms", "stay"]);
  expect(await user.column('?api dct:identifier "beds" ; dcat:keyword ?x')).toEqual(["hotels"]);
  await user.reject("Hotels", "Music");
  expect(await user.edges()).toEqual(["Hotels < Travel"]);
});

test("a split, or a rejected merge, brings the merged concept back whole", async () => {
  const thesaurus = `${term("t", "Travel")}${term("i", "Inn", "t")}${term("h", "Hotels")} :i skos:altLabel "Gasthof"@de .`;
  const user = await session({ thesaurus, catalogue: SMALL_CATALOGUE });
  const before = await taxonomy(user.project);
  await user.merge("Inn", "Hotels");
  await edit(user.project, { edit: "split", concept: "Hotels", label: "Inn" });
  await user.merge("Hostels", "Flights");
  await user.reject("Hostels", "Flights", "same");
  expect(await taxonomy(user.project)).toEqual(before);
  expect(await exportOntology(user.project)).toMatchObject({ added: [], removed: [] });
  await expect(edit(user.project, { edit: "split", concept: "Inn", label: "Gasthof" })).rejects.toThrow("No API");
});

test("a decision never passes to a namesake in the same thesaurus", async () => {
  const user = await session({ thesaurus: term("shore", "Bank") + term("lender", "Bank") + term("r", "River") });
  await user.accept("https://example.org/concept/shore", "River");
  await edit(user.project, { edit: "drop", concept: "https://example.org/concept/shore" });
  expect(await user.edges()).toEqual([]);
  await user.reimportExport();
  expect(await user.concept("Bank")).toMatchObject({ iri: "https://example.org/concept/lender", broader: [] });
});

test("importing the exported thesaurus changes nothing, and leaves nothing to export", async () => {
  const thesaurus = term("t", "Travel") + term("h", "Hotels", "t") + term("i", "Inn") + term("m", "Music");
  const user = await session({ thesaurus, catalogue: SMALL_CATALOGUE });
  await edit(user.project, { edit: "rename", concept: "Hotels", label: "Lodging" });
  await user.accept("Inn", "Music");
  await user.merge("Inn", "Lodging");
  await user.accept("Flights", "Travel");
  await user.accept("Jazz", "Music");
  const outline = async () =>
    (await taxonomy(user.project)).map(({ iri, label, broader, apis }) => ({ iri, label, broader, apis }));
  const before = await outline();
  await user.reimportExport();
  expect([await outline(), await user.orphans()]).toEqual([before, []]);
  expect(await exportOntology(user.project)).toMatchObject({ added: [], removed: [] });
});

test("a cycle that an undo or a re-import closes answers no query, and run names the edge that gave way", async () => {
  const user = await session({ thesaurus: term("a", "A") + term("b", "B") + term("c", "C", "a") });
  await user.accept("A", "B");
  const { recorded } = await user.reject("A", "B");
  await user.accept("B", "A");
  await undo(user.project, [recorded[0].id]);
  expect(await user.edges()).toEqual(["B < A", "C < A"]);
  await user.accept("C", "B");
  await user.importThesaurus(term("a", "A") + term("b", "B", "c") + term("c", "C"));
  expect(await user.edges()).toEqual(["B < A", "C < B"]);
  const notes = (await run(user.project)).stages.flatMap((stage) => stage.notes);
  expect(notes).toContainEqual(expect.stringMatching(/cycle.*B under C/));
});

test("a decision on a waiting tag or a dropped concept has not lost its subject", async () => {
  const user = await session({ thesaurus: term("t", "Travel") + term("h", "Hotels"), catalogue: SMALL_CATALOGUE });
  await configure(user.project, { closedVocabulary: true });
  await user.reject("Music", "Travel");
  await user.merge("Hotels", "Travel");
  await edit(user.project, { edit: "drop", concept: "Travel" });
  expect(await user.orphans()).toEqual([]);
});

test("two people who swap decision files end with the later decision, and the same file", async () => {
  const [first, second] = [await session(), await session()];
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 60_000 });
  await first.reject("Hotels", "Travel").finally(() => vi.useRealTimers());
  await second.accept("Hotels", "Travel");
  await importDecisions(second.project, second.write("theirs.jsonl", await exportDecisions(first.project)));
  await importDecisions(first.project, first.write("theirs.jsonl", await exportDecisions(second.project)));
  expect([await first.edges(), await second.edges()]).toEqual([["Hotels < Travel"], ["Hotels < Travel"]]);
  expect(await exportDecisions(first.project)).toBe(await exportDecisions(second.project));
  expect(await undo(second.project)).toMatchObject([{ verdict: "reject" }]);
});

test("a thesaurus under the project's base keeps its IRIs to itself, and through a new base", async () => {
  const user = await session({ thesaurus: term("music", "Concerts") + term("t", "Travel") });
  await configure(user.project, { base: "https://example.org/" });
  await user.importCatalogue(SMALL_CATALOGUE);
  await user.accept("Flights", "Travel");
  await configure(user.project, { base: "https://apis.example.org/" });
  expect((await user.concept("Flights")).broader).toEqual(["https://example.org/concept/t"]);
  expect([await user.taggedWith("Concerts"), await user.taggedWith("Music")]).toEqual([[], ["tunes", "words"]]);
});

test("a label takes its tags along, and is refused where the merge that it implies would make a cycle", async () => {
  const user = await session({ thesaurus: term("h", "Hotel") + term("i", "Inn"), catalogue: SMALL_CATALOGUE });
  await user.accept("Hotels", "Inn", "label");
  expect(await user.taggedWith("Inn")).toEqual(["beds", "rooms", "stay"]);
  await user.accept("Lyrics", "Music");
  await user.accept("Music", "Travel");
  await expect(user.accept("Lyrics", "Travel", "label")).rejects.toThrow("cycle");
});
