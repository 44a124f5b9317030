import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  changes,
  changesAsMarkdown,
  edit,
  importSources,
  openProject,
  publicView,
  removeSource,
  repair,
  run,
  taxonomy,
} from "../../pipeline/index.js";
import { workspace } from "../support/project.js";

const api = (name, tags, description = `All about ${name}`) => ({ id: name, name, description, tags });
const WEEK_1 = [api("Inns", ["Travel", "Hotels"]), api("Jets", ["Travel", "Flights"]), api("Jokes", ["Humour"])];
const WEEK_2 = [api("Inns", ["Travel", "Hotels"], "Rooms"), WEEK_1[1], api("Ferries", ["Travel", "Boats"])];
const names = (items) => items.map(({ name }) => name).sort();

async function afterWeek1() {
  const space = workspace({ references: false });
  const week = (apis) => [space.write("apis.jsonl", apis)];
  await run(space.project, { inputs: week(WEEK_1) });
  return { ...space, week };
}

test("names the APIs, tags, concepts and orphans of a re-import, also with no cache", async () => {
  const { project, week } = await afterWeek1();
  await edit(project, { edit: "move", concept: "Humour", parent: "Flights" });
  await run(project, { inputs: week(WEEK_2) });
  rmSync(join(project.folder, "cache"), { recursive: true });
  const { apis, tags, concepts, edges, orphanedDecisions, sources } = await changes(openProject(project.folder));

  expect(apis).toMatchObject({
    added: [{ name: "Ferries" }],
    changed: [{ name: "Inns", fields: ["description"] }],
    removed: [{ name: "Jokes" }],
  });
  expect([names(tags.added), names(tags.removed), names(concepts.added)]).toEqual([["Boats"], ["Humour"], ["Boats"]]);
  expect(names(edges.removed)).toContain("Humour under Flights");
  expect(orphanedDecisions.added).toMatchObject([{ name: expect.stringMatching(/Humour.*Flights/) }]);
  expect(sources).toMatchObject([{ source: "apis", added: 1, changed: 1, removed: 1 }]);

  await run(project, { inputs: week(WEEK_1) });
  expect((await changes(project)).orphanedDecisions).toEqual({
    added: [],
    changed: [],
    removed: orphanedDecisions.added,
  });
});

test("lets a run complete the import before it, and forgets both at an import that changes nothing", async () => {
  const { project, week } = await afterWeek1();
  await importSources(project, week(WEEK_2));
  expect(await changes(project)).toMatchObject({ hasRun: false, counts: { apis: { added: 1 } } });
  await run(project);
  await run(project);
  expect(await changes(project)).toMatchObject({ hasRun: true, apis: { added: [{ name: "Ferries" }] } });
  await run(project, { inputs: week(WEEK_2) });
  expect(changesAsMarkdown(await changes(project))).toContain("No change is recorded");
});

test("takes one week's concepts and edges to the next's, whether import and run are one step or two", async () => {
  const tags = fc.uniqueArray(fc.constantFrom("Travel", "Air Travel", "Hotels", "Cheap Hotels", "Music", "Maps"), {
    minLength: 1,
  });
  const weeks = fc
    .array(tags, { minLength: 1, maxLength: 6 })
    .map((lists) => lists.map((list, at) => api(`api${at}`, list)));
  const { project, week } = await afterWeek1();
  const state = async () => {
    const all = await taxonomy(project);
    return {
      concepts: all.map(({ iri }) => iri),
      edges: all.flatMap(({ iri, edges }) => edges.map(({ parent }) => `${iri} ${parent}`)),
    };
  };
  const property = fc.asyncProperty(weeks, fc.boolean(), async (apis, isTwoSteps) => {
    const before = await state();
    if (isTwoSteps) await importSources(project, week(apis));
    await run(project, { inputs: isTwoSteps ? [] : week(apis) });
    const [after, found] = [await state(), await changes(project)];
    for (const kind of ["concepts", "edges"]) {
      const ids = (way) => found[kind][way].map(({ id }) => id).sort();
      expect(ids("added")).toEqual(after[kind].filter((id) => !before[kind].includes(id)).sort());
      expect(ids("removed")).toEqual(before[kind].filter((id) => !after[kind].includes(id)).sort());
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 8 });
});

test("is the owner's alone, and goes with a removed source", async () => {
  const { project, write } = await afterWeek1();
  expect((await publicView(project)).has("changes")).toBe(false);
  await importSources(project, [write("secret.jsonl", [api("Payroll", ["Staff"])])]);
  await removeSource(project, "secret");
  expect(JSON.stringify(await changes(project))).not.toContain("Payroll");
});

test("refuses a damaged record, which repair lets go", async () => {
  const { project } = await afterWeek1();
  const graphs = await project.read();
  writeFileSync(graphs.attachmentPath(graphs.entries("changes")[0]), "{}");
  await expect(changes(openProject(project.folder))).rejects.toThrow("tagloom repair");
  expect((await repair(project)).removed).toEqual([]);
  expect((await changes(project)).time).toBeUndefined();
});

test("prints text, Markdown in which names stay text, and JSON", async () => {
  const { project, week, cli, json } = await afterWeek1();
  await importSources(project, week([...WEEK_1, api("[a](b) `c`\n@all", ["Travel"]), api("Zoos", ["Travel"])]));
  const [text, markdown, whole] = await Promise.all([
    cli("changes", "--top", "1"),
    cli("changes", "--format", "markdown"),
    json("changes"),
  ]);
  expect(text.stdout).toContain("2 APIs added\n  [a](b) `c` @all\n  and 1 more");
  expect(markdown.stdout).toContain("### 2 APIs added\n\n- `` [a](b) `c` @all ``\n- `Zoos`");
  expect(whole).toEqual(await changes(project));
});
