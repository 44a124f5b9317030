import { expect, test } from "vitest";
import {
  decidePairs,
  decisions,
  edit,
  exportDecisions,
  exportOntology,
  importDecisions,
  importSources,
  report,
  run,
  status,
  taxonomy,
} from "../../pipeline/index.js";
import { refreshView } from "../../pipeline/stages/runner/runner.js";
import { readTaggedCatalogue } from "../../pipeline/trained/tagged-catalogue.js";
import { workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";
import { parentsOf } from "./support.js";

const SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .\n";

async function imported(catalogue, file = "apis.jsonl", options = { references: false }) {
  const space = workspace(options);
  const load = (apis) => importSources(space.project, [space.write(file, apis)]);
  await load(catalogue);
  return { ...space, load };
}

async function treeOf(project) {
  const entries = await taxonomy(project);
  const labelOf = (wanted) => entries.find(({ iri }) => iri === wanted).label;
  return Object.fromEntries(entries.map(({ label, broader, apis }) => [label, [apis, ...broader.map(labelOf)]]));
}

const tagged = (...tags) => tags.map((tag, at) => ({ id: `api-${at}`, name: `Service ${at}`, tags: [tag] }));

test("a tag that was taken off before a merge is no rejection of the concept that stays", async () => {
  const { project } = await imported(SMALL_CATALOGUE);
  await edit(project, { edit: "untag", api: "beds", concept: "Hostels" });
  await edit(project, { edit: "merge", concept: "Hostels", into: "Hotels" });
  const { tagging, concepts, apiNamed } = await readTaggedCatalogue(await project.read());
  const labels = (tags) => tags[apiNamed("beds")].map((tag) => concepts.all[tag].label);
  expect([labels(tagging.tags), labels(tagging.rejected)]).toEqual([["Hotels"], []]);
});

test("a respelled tag keeps its decisions, in the project and in one that is made afresh", async () => {
  const { project, load } = await imported(tagged("Photos", "Hotels", "Humor", "Travel", "Inns"));
  await edit(project, { edit: "rename", concept: "Photos", label: "Pictures" });
  await edit(project, { edit: "move", concept: "Hotels", parent: "Travel" });
  await edit(project, { edit: "drop", concept: "Humor" });
  await decidePairs(project, [{ child: "Inns", parent: "Hotels", kind: "label", verdict: "accept" }]);
  const nextWeek = tagged("Photo", "Hotel", "Humour", "Travel", "Inn");
  await load(nextWeek);
  const afresh = await imported(nextWeek);
  await importDecisions(afresh.project, afresh.write("decisions.jsonl", await exportDecisions(project)));
  const expected = { Pictures: [1], Hotel: [2, "Travel"], Travel: [1] };
  expect([await treeOf(project), await treeOf(afresh.project)]).toEqual([expected, expected]);
});

test.each([
  ["Artificial Intelligence", "AI", true],
  ["Paymnets", "Payments", true],
  ["Mapping", "Maps", true],
  ["Hostels", "Hotels", false],
])("when %s is followed by %s, that the concept stays is %s", async (before, after, stays) => {
  const texts = ["Artificial intelligence models", "Card payments and refunds", "Street maps and tiles", "Cheap beds"];
  const week = (tag) => [
    ...SMALL_CATALOGUE.map((api) => ({ ...api, tags: ["Other"] })),
    ...[0, 1, 2].map((at) => ({ id: `own-${at}`, description: `${texts.join(". ")} for shop ${at}`, tags: [tag] })),
  ];
  const { project, load } = await imported(week(before), "apis.jsonl", {});
  await edit(project, { edit: "move", concept: before, parent: "Other" });
  await load(week(after));
  expect((await treeOf(project))[after]).toEqual(stays ? [3, "Other"] : [3]);
});

test("decisions that have travelled still find a respelled tag when it comes back in an exported thesaurus", async () => {
  const [first, second] = [await imported(tagged("Photos", "Colors")), await imported(tagged("Photo", "Colors"))];
  const load = ({ project, write }, text) => importSources(project, [write("terms.ttl", text)], { as: "ontology" });
  for (const space of [first, second]) await load(space, `${SKOS} :Media a skos:Concept .`);
  await edit(first.project, [
    { edit: "merge", concept: "Colors", into: "Photos" },
    { edit: "move", concept: "Photos", parent: "Media" },
  ]);
  await importDecisions(second.project, second.write("decisions.jsonl", await exportDecisions(first.project)));
  await load(second, (await exportOntology(second.project)).text);
  expect(await treeOf(second.project)).toEqual({ Photo: [2, "Media"], Media: [0] });
});

test("a decision finds its API in another project by id or name, and an orphan is reported", async () => {
  const rows = [
    { id: "stripe", name: "Stripe" },
    { name: "Wise", url: "https://wise.example/old" },
    { id: "7", name: "Gone" },
  ];
  const { project } = await imported(rows, "week1.jsonl");
  for (const api of ["Stripe", "Wise", "Gone"]) await edit(project, { edit: "tag", api, concept: "Finance" });
  const next = [{ id: "stripe", name: "Stripe Payments" }, { name: "Wise" }, { id: "7", name: "Unrelated" }];
  const other = await imported(next, "week2.jsonl");
  const { warnings } = await importDecisions(other.project, other.write("d.jsonl", await exportDecisions(project)));
  expect(await treeOf(other.project)).toEqual({ Finance: [2] });
  expect(warnings).toEqual([expect.stringContaining("Gone")]);
  expect(await status(other.project)).toMatchObject({ untaggedApis: 1, orphanedDecisions: [{ child: "Gone" }] });
});

test("what was decided about a concept does not follow it when its thesaurus merges it into another", async () => {
  const { project, write } = workspace({ references: false });
  const load = (text) => importSources(project, [write("terms.ttl", text)], { as: "ontology" });
  await load(`${SKOS} :Inn skos:broader :Travel . :Motel skos:broader :Travel . :Hotel skos:broader :Travel .`);
  await edit(project, { edit: "rename", concept: "Inn", label: "Tavern" });
  await edit(project, { edit: "merge", concept: "Tavern", into: "Hotel" });
  await edit(project, { edit: "drop", concept: "Motel" });
  const replaced = `<https://example.org/Motel> <http://www.w3.org/2002/07/owl#deprecated> true ;
    <http://purl.org/dc/terms/isReplacedBy> <https://example.org/Hotel> .`;
  await load((await exportOntology(project)).text + replaced);
  expect(await treeOf(project)).toEqual({ Hotel: [0, "Travel"], Travel: [0] });
  expect((await decisions(project)).filter(({ orphaned }) => orphaned)).toEqual([]);
});

test("concepts that only decisions put on APIs get the parents that typed tags would", async () => {
  const subjects = {
    "Book hotel rooms": ["Hotels"],
    "Book cheap hotel rooms": ["Hotels", "Budget hotels"],
    "Stream songs and albums": ["Music"],
    "Stream songs from jazz albums": ["Music", "Jazz"],
  };
  const apis = Object.entries(subjects).flatMap(([text, tags]) =>
    [1, 2, 3, 4].map((at) => ({ id: `${text} ${at}`, description: `${text}.`, tags })),
  );
  const [typed, { project }] = [await imported(apis), await imported(apis.map((api) => ({ ...api, tags: [] })))];
  await edit(
    project,
    apis.flatMap(({ id, tags }) => tags.map((concept) => ({ edit: "tag", api: id, concept }))),
  );
  expect((await run(project)).untaggedApis).toBe(0);
  await run(typed.project);
  const parents = await parentsOf(project);
  expect([parents["Budget hotels"], parents]).toEqual(["Hotels", await parentsOf(typed.project)]);
});

test("a chain of 3,000 concepts can be run, edited and reported", async () => {
  const { project, write } = await imported(SMALL_CATALOGUE);
  const chain = Array.from({ length: 3000 }, (_, at) => `:c${at + 1} skos:broader :c${at} .`);
  await importSources(project, [write("chain.ttl", SKOS + chain.join("\n"))], { as: "ontology" });
  await edit(project, { edit: "move", concept: "Hotels", parent: "c3000" });
  await run(project);
  expect(await report(project)).toContain("<html");
});

test("the graphs of a large thesaurus are the same whether their sections are copied or written afresh", async () => {
  const { project, write } = workspace({ references: false });
  const terms = Array.from({ length: 4200 }, (_, at) => `:c${at + 1} skos:broader :c${at >> 2} .`);
  await importSources(project, [write("terms.ttl", SKOS + terms.join("\n"))], { as: "ontology" });
  await edit(project, [
    { edit: "move", concept: "c4000", parent: "c2" },
    { edit: "drop", concept: "c17" },
    { edit: "merge", concept: "c900", into: "c30" },
    { edit: "define", concept: "c2222", text: "One of many." },
    { edit: "add", label: "Fresh", parent: "c9" },
  ]);
  // The first leaves the concepts as they were, and the second the edges.
  await edit(project, { edit: "move", concept: "c3000", parent: "c5" });
  await edit(project, { edit: "define", concept: "c7", text: "Another." });
  const entries = async () => (await project.read()).entries("concepts", "taxonomy", "assertions");
  const copied = await entries();
  await project.change((draft) => {
    for (const name of ["concepts", "taxonomy"]) draft.recordStage(name);
    return refreshView(draft);
  });
  expect(await entries()).toEqual(copied);
});
