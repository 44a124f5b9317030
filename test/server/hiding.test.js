import fc from "fast-check";
import { expect, test } from "vitest";
import { applyTags } from "../../pipeline/actions/apply.js";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { edit } from "../../pipeline/actions/edits.js";
import { exportRdf } from "../../pipeline/actions/export.js";
import { exportOntology } from "../../pipeline/actions/export-ontology.js";
import { importSources } from "../../pipeline/actions/import.js";
import { changeFilter, filterState, publicView, publicWorkingView } from "../../pipeline/actions/public-view.js";
import { run } from "../../pipeline/actions/run.js";
import { configure } from "../../pipeline/actions/settings.js";
import { removeSource } from "../../pipeline/actions/sources.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { TagloomError } from "../../pipeline/errors.js";
import { APIS, smallProject } from "./support.js";

const SALARY = { id: "zq", name: "Zq pay", description: "Pay the staff by zqword.", tags: ["Payroll", "Payments"] };
const DESK = { id: "zqdesk", name: "Zq desk", description: "A zqword help desk.", tags: ["Internal", "zqtag"] };

async function published(project) {
  let text = "";
  for await (const piece of exportRdf(await publicView(project), { format: "nq" })) text += piece;
  return text;
}

async function withHiddenPayroll() {
  const space = await smallProject([...APIS, SALARY, DESK]);
  await decide(space.project, [{ type: "is-a", child: "Payroll", parent: "Internal", verdict: "accept" }]);
  await changeFilter(space.project, { hide: ["tag:Internal"] });
  return space;
}

const reimport = (salary) => (space) =>
  importSources(space.project, [space.write("shop.jsonl", [...APIS, DESK, salary])]);
const editing = (wanted) => (space) => edit(space.project, wanted);

const CHANGES = {
  "dropping the concept": editing({ edit: "drop", concept: "Internal" }),
  "renaming the concept": editing({ edit: "rename", concept: "Internal", label: "Restricted" }),
  "moving its child": editing({ edit: "move", concept: "Payroll", parent: "Payments" }),
  "merging its child": editing({ edit: "merge", concept: "Payroll", into: "Wallets" }),
  "merging a secret tag": editing({ edit: "merge", concept: "Hotels", into: "zqtag" }),
  "untagging the API": editing({ edit: "untag", api: "zq", concept: "Payroll" }),
  "undoing a decision": ({ project }) => undo(project),
  "ignoring the tag": ({ project }) => configure(project, { ignoreTags: ["Internal"] }),
  "a new base": ({ project }) => configure(project, { base: "https://example.org/" }),
  "a run": ({ project }) => run(project),
  "an import without the tag": reimport({ ...SALARY, tags: ["Payments"] }),
  "an import with another id": reimport({ ...SALARY, id: "zq-2", tags: ["Payments"] }),
  async "an import as another source"({ project, write }) {
    const file = write("next.jsonl", [...APIS, { ...SALARY, id: undefined, tags: ["Travel"] }]);
    await importSources(project, [file], { source: "next" });
    await removeSource(project, "shop");
  },
};

test.each(Object.keys(CHANGES))("%s shows no hidden API", async (name) => {
  const space = await withHiddenPayroll();
  await CHANGES[name](space);
  const text = await published(space.project);
  expect(text).toContain("Wings");
  expect(text).not.toMatch(/zq/i);
});

test("nor does a sequence of them", async () => {
  const sequences = fc.array(fc.constantFrom(...Object.keys(CHANGES)), { minLength: 3, maxLength: 5 });
  const property = fc.asyncProperty(sequences, async (names) => {
    const space = await withHiddenPayroll();
    for (const name of names) await CHANGES[name](space).catch((error) => expect(error).toBeInstanceOf(TagloomError));
    expect(await published(space.project)).not.toMatch(/zq/i);
  });
  await fc.assert(property, { seed: 13, numRuns: 8 });
});

test("a merged tag that `apply` took out of the file is public only if a shown API had it", async () => {
  const { project, write } = await withHiddenPayroll();
  const file = write("shop.jsonl", [...APIS, { ...SALARY, tags: [...SALARY.tags, "zqother"] }, DESK]);
  await importSources(project, [file]);
  await edit(project, { edit: "rename", concept: "zqother", label: "zqnamed" });
  for (const concept of ["Wallets", "zqtag", "zqnamed"])
    await edit(project, { edit: "merge", concept, into: "Payments" });
  await applyTags(project, [file], { write: true });
  await importSources(project, [file]);
  const text = await published(project);
  expect(text).toMatch(/concept\/wallets> \S+isReplacedBy/);
  expect(text).not.toMatch(/zq/i);
});

test.each([false, true])(
  "the owner's export, imported again, shows no hidden tag; after `apply`: %s",
  async (applies) => {
    const { project, write } = await withHiddenPayroll();
    const file = write("shop.jsonl", [...APIS, { ...SALARY, tags: [...SALARY.tags, "zqhead", "zqname"] }, DESK]);
    await importSources(project, [file]);
    await edit(project, [
      { edit: "merge", concept: "zqtag", into: "Payments" },
      { edit: "merge", concept: "Wallets", into: "Payments" },
      { edit: "move", concept: "Flights", parent: "zqhead" },
      { edit: "merge", concept: "zqname", into: "Travel" },
      { edit: "rename", concept: "Travel", label: "zqname" },
    ]);
    const { text: scheme } = await exportOntology(project);
    if (applies) await applyTags(project, [file], { write: true }).then(() => importSources(project, [file]));
    const shownOf = async () => (await taxonomy(await publicWorkingView(project))).map(({ label }) => label).sort();
    const before = await shownOf();
    await importSources(project, [write("own.ttl", scheme)], { as: "ontology" });
    const text = await published(project);
    expect(text).toContain('altLabel> "Wallets"');
    // `apply` puts a concept's new name on the shown APIs.
    expect(text).not.toMatch(applies ? /zq(?!name)/i : /zq/i);
    expect(await shownOf()).toEqual(before);
  },
);

test("a rule from before there were records keeps what the first change takes from it", async () => {
  const { project } = await withHiddenPayroll();
  await project.change(async (draft) => draft.drop("hidden"));
  await edit(project, { edit: "drop", concept: "Internal" });
  expect(await published(project)).not.toMatch(/zq/i);
});

test("a renamed concept hides new APIs under its new name", async () => {
  const space = await withHiddenPayroll();
  await CHANGES["renaming the concept"](space);
  await reimport({ id: "zqnew", name: "Zq new", description: "Other zq work.", tags: ["Restricted"] })(space);
  expect(await published(space.project)).not.toMatch(/zq/i);
});

test("a rule that is taken back and given again hides only what it matches now", async () => {
  const space = await withHiddenPayroll();
  await CHANGES["moving its child"](space);
  await changeFilter(space.project, { unhide: ["Internal"], hide: ["Internal"] });
  expect([...(await filterState(space.project)).apis]).toEqual([expect.stringContaining("zqdesk")]);
  await changeFilter(space.project, { unhide: ["Internal"] });
  expect(await published(space.project)).toContain("Zq desk");
});

test("hiding the head of a branch leaves one concept on top in its place", async () => {
  const stays = ["Hostels", "Camping", "Cabins"].map((tag) => ({
    id: tag,
    description: "Book hotel rooms and compare hotel prices.",
    tags: [tag],
  }));
  const { project } = await smallProject([...APIS, ...stays]);
  const before = await taxonomy(project);
  const isTop = ({ broader, groupedUnder }) => broader.length === 0 && !groupedUnder;
  const groupedUnder = ({ iri }) => before.filter((concept) => concept.groupedUnder === iri);
  const head = before.find((concept) => isTop(concept) && groupedUnder(concept).length > 1);
  await changeFilter(project, { hide: [`tag:${head.label}`] });
  const left = new Set(groupedUnder(head).map(({ iri }) => iri));
  const shown = (await taxonomy(await publicWorkingView(project))).filter(({ iri }) => left.has(iri));
  expect(shown.length).toBeGreaterThan(1);
  expect(shown.filter(isTop)).toHaveLength(1);
});
