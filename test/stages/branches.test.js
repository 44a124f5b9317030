import { describe, expect, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { edit } from "../../pipeline/actions/edits.js";
import { run } from "../../pipeline/actions/run.js";
import { search } from "../../pipeline/actions/search.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { drawTaxonomy } from "../../pipeline/cli/taxonomy-tree.js";
import { seededRandom } from "../../pipeline/collections.js";
import { undo } from "../../pipeline/index.js";
import { workspace } from "../support/project.js";

const SUBJECTS = {
  Travel: ["Flights Hotels Ferries Cruises", "trip journey holiday ticket guest"],
  Music: ["Lyrics Playlists Concerts Radio", "song album artist listener melody"],
  Finance: ["Loans Stocks Invoices Taxes", "cash bank credit interest ledger"],
  Health: ["Drugs Clinics Fitness Nutrition", "patient doctor symptom dose nurse"],
};

/** Each API has a subject's words, one or two of its narrow tags, and mostly the wide one. */
function catalogue(count, seed = 1) {
  const random = seededRandom(seed);
  const pick = (text) => text.split(" ")[Math.floor(random() * text.split(" ").length)];
  return Array.from({ length: count }, (_, number) => {
    const [subject, [narrow, words]] = Object.entries(SUBJECTS)[number % 4];
    const description = Array.from({ length: 4 }, () => pick(words)).join(" ");
    return {
      id: `api${seed}-${number}`,
      description,
      tags: [pick(narrow), pick(narrow), ...(number % 5 ? [subject] : [])],
    };
  });
}

/** Each concept's labels from its top concept down. */
async function pathsIn(project) {
  const entries = new Map((await taxonomy(project)).map((entry) => [entry.iri, entry]));
  const path = (entry) => (entry ? [...path(entries.get(entry.broader[0] ?? entry.groupedUnder)), entry.label] : []);
  return Object.fromEntries([...entries.values()].map((entry) => [entry.label, path(entry)]));
}

async function projectOf(rows) {
  const space = workspace({ references: false });
  await run(space.project, { inputs: [space.write("apis.jsonl", rows)] });
  return { ...space, paths: () => pathsIn(space.project) };
}

const subjectOf = (label) => Object.keys(SUBJECTS).find((name) => `${name} ${SUBJECTS[name][0]}`.includes(label));

describe("a first run", async () => {
  const rows = catalogue(60);
  const { project, paths } = await projectOf(rows);

  test("mixes no subjects, heads them by their wide tags, and claims a grouping only beside no is-a", async () => {
    for (const [label, [top]] of Object.entries(await paths())) {
      expect(subjectOf(top), label).toBe(subjectOf(label));
      if (label in SUBJECTS) expect(top).toBe(label);
    }
    for (const { broader, groupedUnder } of await taxonomy(project)) expect(broader.length && groupedUnder).toBeFalsy();
  });

  test("counts a branch's APIs once each, as the concept filter finds them", async () => {
    const under = await paths();
    for (const { label, branchApis } of await taxonomy(project)) {
      expect(branchApis).toBe(rows.filter(({ tags }) => tags.some((tag) => under[tag].includes(label))).length);
      expect((await search(project, { concepts: [label] })).total).toBe(branchApis);
    }
  });

  test("a decision moves only what it names, also after a run, and its undo puts that back", async () => {
    const before = await paths();
    const [child, [head]] = Object.entries(before).findLast(([, path]) => path.length > 1);
    const others = (all) => Object.entries(all).filter(([label]) => !before[label].includes(child));
    for (const act of [
      () => decide(project, [{ type: "is-a", verdict: "reject", child, parent: head }]),
      () => edit(project, { edit: "move", concept: child }),
    ]) {
      await act();
      await run(project);
      const after = await paths();
      expect(after[child]).not.toContain(head);
      expect(others(after)).toEqual(others(before));
      await undo(project);
      expect(await paths()).toEqual(before);
    }
  });

  test("a branch that loses its head stays one branch", async () => {
    const before = await paths();
    const members = Object.keys(before).filter((label) => before[label][0] === "Music" && label !== "Music");
    await edit(project, { edit: "drop", concept: "Music" });
    await run(project);
    const after = await paths();
    expect(new Set(members.map((label) => after[label][0])).size).toBe(1);
    await undo(project);
    await run(project);
    expect(await paths()).toEqual(before);
  });
});

test("next week's catalogue keeps the branches, and --regroup equals a new project", async () => {
  const { project, write, paths } = await projectOf(catalogue(12));
  const before = await paths();
  const grown = [...catalogue(12), ...catalogue(80, 2), { id: "new", description: "song album", tags: ["Karaoke"] }];
  await run(project, { inputs: [write("apis.jsonl", grown)] });
  const after = await paths();
  for (const [label, [top]] of Object.entries(before)) expect(after[label][0]).toBe(top);
  expect(subjectOf(after.Karaoke[0])).toBe("Music");
  await run(project, { regroup: true });
  expect(await paths()).toEqual(await (await projectOf(grown)).paths());
});

test("an imported hierarchy is not regrouped, and other tags join it", async () => {
  const { project, write } = workspace({ references: false });
  const terms = Object.keys(SUBJECTS).map((name) => `:${name} a skos:Concept ; skos:prefLabel "${name}" .`);
  const ontology = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .
    ${terms.join("\n")} :Loans a skos:Concept ; skos:prefLabel "Loans" ; skos:broader :Music .`;
  await run(project, { inputs: [write("scheme.ttl", ontology)], as: "ontology" });
  await run(project, { inputs: [write("apis.jsonl", catalogue(12))] });
  const paths = await pathsIn(project);
  for (const name of Object.keys(SUBJECTS)) expect(paths[name]).toEqual([name]);
  expect(paths.Loans).toEqual(["Music", "Loans"]);
  expect(Object.values(paths).filter((path) => path.length === 1).length).toBeLessThanOrEqual(5);
});

test("vendors and places have branches of their own", async () => {
  const asides = [
    ["Acme", "Globex", "Initech"],
    ["Canada", "Norway", "Chicago"],
  ];
  const rows = catalogue(60).map((api, number) => {
    const tag = asides.flat()[Math.floor(number / 4) % 6];
    return { ...api, name: `${asides[0].includes(tag) ? tag : "The"} service ${number}`, tags: [...api.tags, tag] };
  });
  const { project, write } = workspace();
  await run(project, { inputs: [write("apis.jsonl", rows)] });
  const [paths, entries] = [await pathsIn(project), await taxonomy(project)];
  const facetOf = (label) => entries.find((entry) => entry.label === paths[label][0]).facet;
  expect(asides.map((tags) => [...new Set(tags.map(facetOf))])).toEqual([["names"], ["places"]]);
  expect(Object.keys(paths).filter(facetOf).sort()).toEqual(asides.flat().sort());
});

test("the drawing folds what is small, deep or many", () => {
  const entry = (label, branchApis, parent, isGrouped) => ({
    ...{ iri: label, label, branchApis, altLabels: [`${label}s`], edges: [] },
    broader: parent && !isGrouped ? [parent] : [],
    groupedUnder: isGrouped ? parent : null,
  });
  const entries = [
    entry("Music", 1),
    entry("Travel", 9),
    entry("Hotel", 5, "Travel"),
    entry("Hostel", 1, "Hotel"),
    ...["Visa", "Taxi", "Tour"].map((label, place) => entry(label, 3 - place, "Travel", true)),
  ];
  const drawn = (view) => drawTaxonomy(entries, { depth: 2, width: 2, minApis: 0, ...view }).slice(0, -2);
  expect(drawn()).toEqual(["Travel (9)", "├─ Hotel (5) +1", "├┄ Visa (3)", "└─ and 2 more", "Music (1)"]);
  expect(drawn({ minApis: 4 })).toEqual(["Travel (9)", "├─ Hotel (5) +1", "└─ and 3 more", "and 1 more"]);
  expect(drawn({ depth: Infinity, width: Infinity })).toHaveLength(entries.length);
});
