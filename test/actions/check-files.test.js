import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkFiles, checkFilesAgainst } from "../../pipeline/actions/check-files.js";
import { exportDecisions } from "../../pipeline/actions/decision-files.js";
import { edit } from "../../pipeline/actions/edits.js";
import { exportOntology } from "../../pipeline/actions/export-ontology.js";
import { importSources } from "../../pipeline/actions/import.js";
import { configure } from "../../pipeline/actions/settings.js";
import { workspace } from "../support/project.js";

const catalogue = `name,description,tags
Cards,Takes card payments and refunds,Payments
Wire,Sends bank payments,Payments
Beds,Books hotel rooms,Hotels
Bunks,Books cheap rooms,Hostels
Learn,Trains models,Machine Learning
Junk,Anything,Misc
`;

const entity = (name, more) => `apiVersion: backstage.io/v1alpha1\nkind: API\nmetadata:\n  name: ${name}\n${more}`;
const pullRequest = [
  entity("new", "  tags:\n    - machine-learning\n    - paymnets\n    - hostels\n    - misc\n"),
  entity("bare", "  description: Refunds card payments\n"),
].join("---\n");

const expected = [
  { line: 7, severity: "error", tag: "paymnets", suggestions: ["payments"] },
  { line: 8, severity: "warning", tag: "hostels", suggestions: ["hotels"] },
  { line: 9, severity: "error", tag: "misc", suggestions: [] },
  { line: 11, severity: "warning", rule: "untagged-api", suggestions: ["payments"] },
];

async function reviewed() {
  const space = workspace();
  await importSources(space.project, [space.write("apis.csv", catalogue)]);
  await edit(space.project, { edit: "merge", concept: "Hostels", into: "Hotels" });
  await edit(space.project, { edit: "drop", concept: "Misc" });
  return space;
}

test("a file's faults have their lines and fixes, and nothing is imported", async () => {
  const { project, write } = await reviewed();
  const manifest = () => readFileSync(`${project.folder}/manifest.json`, "utf8");
  const before = manifest();
  const file = write("catalog-info.yaml", pullRequest);
  expect(await checkFiles(project, [file])).toMatchObject({ ok: false, apis: 2, errors: 2, faults: expected });
  expect(manifest()).toBe(before);
  const ignore = ["unknown-tag"];
  expect(await checkFiles(project, [file], { ignore })).toMatchObject({ ok: true, warnings: 2 });
  expect(await checkFiles(project, [file], { ignore, strict: true })).toMatchObject({ ok: false });
  await configure(project, { ignoreTags: ["Misc"] });
  expect(await checkFiles(project, [file])).toMatchObject({ errors: 1 });
});

test("a fresh checkout with the scheme and the decisions finds the same, as text and as SARIF", async () => {
  const { project } = await reviewed();
  const { write, cli } = workspace();
  write("scheme.ttl", (await exportOntology(project)).text);
  write("decisions.jsonl", await exportDecisions(project));
  write("our apis/catalog-info.yaml", pullRequest);
  const words = ["check", "our apis", "--scheme", "scheme.ttl", "--decisions", "decisions.jsonl"];
  const [text, sarif] = await Promise.all([cli(...words), cli(...words, "--format", "sarif")]);
  expect([text.code, sarif.code]).toEqual([1, 1]);
  expect(text.stdout).toContain(
    'our apis/catalog-info.yaml:7: error: "paymnets" is not an approved tag. Nearest: "payments".',
  );
  const uri = "our%20apis/catalog-info.yaml";
  expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject(
    expected.map(({ line, severity }) => ({
      level: severity,
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    })),
  );
});

test("beside a scheme, a tag of the catalogue is approved only by a decision; a source's columns are remembered", async () => {
  const { project, write } = workspace();
  const skos = "http://www.w3.org/2004/02/skos/core#";
  await importSources(project, [write("s.ttl", `<urn:t> a <${skos}Concept>; <${skos}prefLabel> "Travel".`)], {
    as: "ontology",
  });
  const file = write("apis.csv", "name,description,area\nA,One,Travel\nB,Two,Hotels\n");
  await importSources(project, [file], { fields: { tags: "area" } });
  expect((await checkFiles(project, [file])).faults).toMatchObject([{ line: 3, rule: "unknown-tag" }]);
  await edit(project, { edit: "tag", api: "A", concept: "Hotels" });
  expect((await checkFiles(project, [file])).faults).toEqual([]);
  const scheme = write("scheme.ttl", (await exportOntology(project)).text);
  const decisions = write("decisions.jsonl", await exportDecisions(project));
  expect((await checkFilesAgainst({ scheme, decisions }, [file], { fields: { tags: "area" } })).faults).toEqual([]);
});
