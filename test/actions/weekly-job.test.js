import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyTags } from "../../pipeline/actions/apply.js";
import { checkFiles, checkFilesAgainst } from "../../pipeline/actions/check-files.js";
import { exportDecisions } from "../../pipeline/actions/decision-files.js";
import { decisions } from "../../pipeline/actions/decisions.js";
import { edit } from "../../pipeline/actions/edits.js";
import { exportOntology } from "../../pipeline/actions/export-ontology.js";
import { importSources } from "../../pipeline/actions/import.js";
import { configure } from "../../pipeline/actions/settings.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { workspace } from "../support/project.js";

const entity = (name, tags) =>
  `apiVersion: backstage.io/v1alpha1\nkind: API\nmetadata:\n  name: ${name}\n  tags: [${tags}]\n`;
const specification = (title, tags, used = "") =>
  `openapi: 3.1.0\ninfo: {title: ${title}}\ntags: [${tags.map((tag) => `{name: ${tag}}`).join(", ")}]\npaths: {/a: {get: {tags: [${used}]}}}\n`;

async function imported(entities, ...specifications) {
  const { project, write } = workspace({ references: false });
  const files = [
    write("catalog.yaml", entities.join("---\n")),
    ...specifications.map((text, at) => write(`api${at}.yaml`, text)),
  ];
  await importSources(project, files);
  const texts = () => files.map((file) => readFileSync(file, "utf8"));

  /** Writes the tags back and imports them. The project and a fresh checkout must then find the same faults. */
  async function closeLoop() {
    await applyTags(project, files, { write: true });
    await importSources(project, files);
    expect((await applyTags(project, files)).files).toEqual([]);
    const scheme = write("scheme.ttl", (await exportOntology(project)).text);
    const log = write("decisions.jsonl", await exportDecisions(project));
    const reports = [await checkFiles(project, files), await checkFilesAgainst({ scheme, decisions: log }, files)];
    const [own, inCheckout] = reports.map(({ faults }) => faults.map(({ tag, rule }) => `${tag} ${rule}`));
    expect(inCheckout).toEqual(own);
    return own;
  }
  return { project, write, texts, closeLoop };
}

test("what a person dropped or took off leaves the files, and no decision is left without a subject", async () => {
  const { project, texts, closeLoop } = await imported(
    [entity("a", "claims, misc, status"), entity("b", "claims, fnol")],
    specification("C", ["claims", "Misc"]),
  );
  await edit(project, [
    { edit: "drop", concept: "misc" },
    { edit: "untag", api: "a", concept: "status" },
    { edit: "merge", concept: "fnol", into: "claims" },
  ]);
  expect(await closeLoop()).toEqual([]);
  expect(texts().join()).not.toMatch(/misc|status|fnol/i);
  expect((await decisions(project)).filter(({ orphaned }) => orphaned)).toEqual([]);
});

test("a dropped tag stays if operations use it or it hides APIs, and passes everywhere once ignored", async () => {
  const { project, texts, closeLoop } = await imported(
    [entity("a", "claims, internal")],
    specification("C", ["claims", "default"], "default"),
  );
  await configure(project, { hide: ["tag:Internal"] });
  await edit(
    project,
    ["internal", "default"].map((concept) => ({ edit: "drop", concept })),
  );
  const before = texts();
  expect(await closeLoop()).toEqual(["internal unknown-tag", "default unknown-tag"]);
  await configure(project, { ignoreTags: ["Internal", "default"] });
  expect(await closeLoop()).toEqual([]);
  expect(texts()).toEqual(before);
});

test("a label outlives being written in Backstage's form", async () => {
  const { project, closeLoop } = await imported(
    [entity("a", "ml, cafe, pci"), entity("b", "ml"), entity("c", "ml")],
    specification("D", ["Machine Learning", "Café", "Web 2.0"]),
  );
  await edit(project, [
    { edit: "merge", concept: "ml", into: "Machine Learning" },
    { edit: "rename", concept: "pci", label: "Card security (PCI)" },
    { edit: "add", label: "Open Banking" },
    ...["Web 2.0", "Open Banking"].flatMap((concept) => ["a", "b"].map((api) => ({ edit: "tag", api, concept }))),
  ]);
  const labels = async () => (await taxonomy(project)).map(({ iri, label }) => `${iri} ${label}`).sort();
  const before = await labels();
  expect(await closeLoop()).toEqual([]);
  expect(await labels()).toEqual(before);
});

test("beside a scheme, `add` approves a tag, whether or not the catalogue has it yet", async () => {
  const { project, write, closeLoop } = await imported([entity("a", "claims, sms, fraud, other")]);
  const skos = "http://www.w3.org/2004/02/skos/core#";
  const scheme = write("own.ttl", `<urn:t> a <${skos}Concept>; <${skos}prefLabel> "Claims".`);
  await importSources(project, [scheme], { as: "ontology" });
  await edit(project, [
    { edit: "add", label: "sms" },
    { edit: "add", label: "fraud", parent: "Claims" },
    { edit: "add", label: "Open Banking" },
  ]);
  await edit(project, { edit: "tag", api: "a", concept: "Open Banking" });
  expect(await closeLoop()).toEqual(["other unknown-tag"]);
  await expect(edit(project, { edit: "add", label: "sms" })).rejects.toThrow("a concept already");
});
