import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test, vi } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { edit } from "../../pipeline/actions/edits.js";
import { importSources } from "../../pipeline/actions/import.js";
import { OPERATIONS } from "../../pipeline/actions/operations.js";
import { publicWorkingView } from "../../pipeline/actions/public-view.js";
import { report } from "../../pipeline/actions/report.js";
import { run } from "../../pipeline/actions/run.js";
import { exportTo } from "../../pipeline/cli/export-targets.js";
import { publish } from "../../pipeline/server/publish/publish.js";
import { workspace } from "../support/project.js";
import { APIS, quadsOf } from "./support.js";

// Texts that share letters are alike, which is enough to make near-synonyms and neighbours.
vi.mock("../../pipeline/trained/sentence-model.js", () => ({
  loadSentenceModel: async () => async (text) => Float32Array.from("aehlostz", (letter) => text.split(letter).length),
}));

// Every private thing has "zq" in it.
const SECRET = /zq/i;
const SHOWN = [...APIS, { id: "bunks", description: "Cheap rooms.", tags: ["Hostels", "Misc"] }];
const HIDDEN = Array.from({ length: 8 }, (_, at) => ({
  id: `zq${at}`,
  description: "Book hotel rooms and pay by zqword card.",
  tags: ["zqhead", at % 2 ? "Hotels" : "Payments", `zqtag${at % 3}`],
}));
const THESAURUS = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
  <urn:t:travel> a skos:Concept ; skos:prefLabel "Travel"@en . <urn:t:hotels> a skos:Concept ; skos:prefLabel "Hotels"@en .
  <urn:t:c> a skos:Concept ; skos:prefLabel "C"@en . <urn:t:cpp> a skos:Concept ; skos:prefLabel "C++"@en .
  <urn:t:flights> a skos:Concept ; skos:prefLabel "Flights"@en .`;
const link = (concept, name) => ({ type: "link", verdict: "accept", concept, target: `https://else.example/${name}` });

let space;
async function exported(options) {
  const out = join(space.folder, "export");
  await exportTo(space.project, { out, public: true, ...options });
  return readFileSync(out, "utf8");
}

beforeAll(async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  space = workspace({ references: false });
  const { project, write } = space;
  await importSources(project, [write("terms.ttl", THESAURUS)], { as: "ontology" });
  const rows = [...SHOWN, ...HIDDEN].map((api) => ({ ...api, owner: "zqteam", system: "zqsystem", cost: "zqcolumn" }));
  await importSources(project, [write("shop.jsonl", rows)]);
  await edit(project, [
    { edit: "merge", concept: "Hostels", into: "Hotels" },
    { edit: "drop", concept: "Misc" },
    { edit: "tag", api: "till", concept: "Wallets" },
    { edit: "define", concept: "Hotels", text: "Places to sleep." },
    { edit: "define", concept: "Hotels", text: "Orte zum Schlafen.", language: "de" },
    { edit: "label", concept: "Hotels", label: "Herbergen", language: "de", preferred: true },
    { edit: "relate", concept: "Hotels", other: "Flights" },
    { edit: "relate", concept: "Hotels", other: "zqtag0" },
    { edit: "define", concept: "zqtag1", text: "A zqdefinition." },
    { edit: "label", concept: "zqtag1", label: "zqlabel", language: "de" },
    { edit: "merge", concept: "zqtag1", into: "Payments" },
  ]);
  await decide(project, [
    link("Travel", "travel"),
    link("zqtag0", "zq"),
    { ...link("Hotels", "zq"), verdict: "reject" },
  ]);
  await decide(
    project,
    [link("Flights", "guess"), { type: "is-a", verdict: "accept", child: "Flights", parent: "Travel" }],
    { agent: "zqagent" },
  );
  await run(project, { settings: { hide: ["zqhead"], embeddings: "some/model" } });
  await OPERATIONS.configureScheme.run({ title: "Our terms", license: "https://else.example/licence" }, { project });
});

test("no export, report, action or file of the site tells of a hidden API or an owner", async () => {
  const forms = [{ format: "nq" }, { ontology: true }, { catalogue: true }, { corpus: true }, { sssom: true }];
  const texts = [await report(space.project)];
  for (const form of forms) texts.push(await exported(form));
  const view = await publicWorkingView(space.project);
  const calls = { search: { q: "hotel" }, api: { api: "inns" }, similar: { api: "inns" }, suggest: { text: "hotel" } };
  for (const [name, input] of Object.entries({ ...calls, outline: {}, topics: {}, scheme: {} }))
    texts.push(JSON.stringify(await OPERATIONS[name].run(input, { view })));
  for (const text of texts) expect(text).toMatch(/travel|hotel|Our terms/i);
  const out = join(space.folder, "whole-site");
  await publish(space.project, { out, base: "https://example.org/" });
  for (const path of readdirSync(out, { recursive: true }))
    texts.push(/\.(html|json|jsonld|ttl|xml)$/.test(path) ? readFileSync(join(out, path), "utf8") : path);
  expect(texts.flatMap((text) => text.split("\n")).filter((line) => SECRET.test(line))).toEqual([]);
});

test("the public catalogue has the cleaned tags", async () => {
  const rows = JSON.parse(await exported({ catalogue: true, format: "json" }));
  expect(rows).toHaveLength(SHOWN.length);
  expect(Object.fromEntries(rows.map(({ id, tags }) => [id, tags]))).toMatchObject({
    beds: ["Hotels"],
    bunks: ["Hotels"],
    till: ["Payments", "Wallets"],
  });
});

test("the public's mappings are the published links, and an agent's is not a person's", async () => {
  const text = await exported({ sssom: true });
  expect(text).toContain("#license: https://else.example/licence");
  expect(
    text
      .match(/\t\w+\tskos:.*semapv:\w+/g)
      .map((row) => row.replace(/\tskos.*:/, " ").trim())
      .sort(),
  ).toEqual(["Flights UnspecifiedMatching", "Travel ManualMappingCuration"]);
});

test.each([true, false])(
  "the thesaurus has what people added, and marks an agent's edge; public: %s",
  async (isPublic) => {
    const quads = quadsOf(await exported({ ontology: true, public: isPublic }));
    const lines = quads.map(
      ({ subject, predicate, object }) => `${subject.id} ${predicate.id.split("#")[1]} ${object.id}`,
    );
    expect(lines).toEqual(
      expect.arrayContaining([
        'urn:t:hotels definition "Places to sleep."@en',
        'urn:t:hotels definition "Orte zum Schlafen."@de',
        'urn:t:hotels prefLabel "Herbergen"@de',
        "urn:t:cpp groupedUnder urn:t:c",
        "urn:t:flights unreviewedBroader urn:t:travel",
        "urn:t:hotels related urn:t:flights",
        "urn:t:travel closeMatch https://else.example/travel",
      ]),
    );
    expect(lines.join()).not.toContain("guess");
  },
);

test("a concept's page has its definitions, its labels with their languages, and its related concepts", async () => {
  const out = join(space.folder, "site");
  await publish(space.project, { out, base: "https://example.org/" });
  const pages = readdirSync(out, { recursive: true }).filter((path) => path.endsWith(".html"));
  const page = pages.map((path) => readFileSync(join(out, path), "utf8")).find((text) => text.includes("Orte zum"));
  const main = parseHTML(page).document.querySelector("main");
  expect([...main.querySelectorAll("[lang=de]")].map(({ textContent }) => textContent)).toEqual([
    "Herbergen",
    "Orte zum Schlafen.",
  ]);
  expect(main.textContent).toMatch(/Places to sleep.*Related\s*Flights/s);
  expect(page).toContain("Our terms");
});
