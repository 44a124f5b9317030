import { readdirSync, readFileSync } from "node:fs";
import { Parser } from "n3";
import oxigraph from "oxigraph";
import rdf from "rdf-ext";
import { isomorphic } from "rdf-isomorphic";
import ShaclValidator from "rdf-validate-shacl";
import { beforeAll, expect, test } from "vitest";
import {
  decidePairs,
  edit,
  exportRdf,
  importSources,
  removeSource,
  run,
  savedQueries,
  select,
  status,
} from "../../pipeline/index.js";
import { packageFile } from "../../pipeline/package-files.js";
import { withStages } from "../../pipeline/stages/runner/runner.js";
import { STAGES } from "../../pipeline/stages/runner/stage-list.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const TAGLOOM = "https://w3id.org/tagloom/ns#";

async function exported(project, options) {
  let text = "";
  for await (const piece of exportRdf(project, options)) text += piece;
  return text;
}

const turtleIn = (folder) =>
  readdirSync(packageFile(folder)).flatMap((file) =>
    new Parser().parse(readFileSync(packageFile(`${folder}/${file}`), "utf8")),
  );
const stagesRun = ({ stages }) => stages.filter(({ skipped }) => !skipped).map(({ name }) => name);

/** Decisions carry the time, so they are all that may differ between two projects with one history. */
const hashesOf = async (project) =>
  (await project.read())
    .entries()
    .filter(({ name }) => !name.startsWith("decisions"))
    .map(({ name, hash }) => [name, hash]);

const { project: example } = workspace();
beforeAll(async () => {
  await run(example, { inputs: [EXAMPLE_CATALOGUE] });
  await edit(example, { edit: "merge", concept: "Accommodation", into: "Hotels" });
  await edit(example, { edit: "move", concept: "Hotels", parent: "Travel" });
  await edit(example, {
    edit: "add",
    label: "Hostels",
    parent: "Hotels",
    passage: { document: "urn:doc:1", quote: "hostels" },
  });
  await withStages(
    example,
    STAGES.map(({ name }) => name),
  );
});

test("the output of every stage conforms to the shapes", async () => {
  const data = rdf.dataset(new Parser().parse(await exported(example, { format: "nt" })));
  const report = await new ShaclValidator(rdf.dataset(turtleIn("ontologies/shapes"))).validate(data);
  expect(
    report.results
      .slice(0, 5)
      .map(({ focusNode, path, sourceConstraintComponent }) => [
        focusNode.value,
        path?.value,
        sourceConstraintComponent.value,
      ]),
  ).toEqual([]);
});

test("every term in the output, the code and the queries is documented once", async () => {
  const comments = turtleIn("ontologies/vocabulary").filter(({ predicate }) => predicate.value.endsWith("#comment"));
  const documented = comments.map(({ subject }) => subject.value.replace(TAGLOOM, ""));
  expect(documented.filter((term, index) => documented.indexOf(term) !== index)).toEqual([]);
  const sources = ["pipeline", "queries", "ontologies/shapes"].flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true })
      .filter((file) => /\.(ts|rq|ttl)$/.test(file))
      .map((file) => readFileSync(packageFile(`${folder}/${file}`), "utf8")),
  );
  const names = (await example.read()).entries().map(({ name }) => name);
  const text = sources.join() + (await exported(example, { format: "nq", graphs: names }));
  const used = [...text.matchAll(/(?:\btl\("|\btl:|tagloom\/ns#)(\w+)/g)].map(([, term]) => term);
  expect([...new Set(used)].filter((term) => !documented.includes(term))).toEqual([]);
});

test("derived graphs have no blank nodes, and their numbers are doubles or integers", async () => {
  const pattern =
    "GRAPH ?g { ?s ?p ?o } FILTER(isBlank(?s) || isBlank(?o) || DATATYPE(?o) IN (xsd:decimal, xsd:float))";
  expect(await select(example, `SELECT DISTINCT ?g ?p { ${pattern} }`)).toEqual([]);
});

test("the saved queries about a catalogue have answers on the example", async () => {
  const saved = await savedQueries();
  const wanted = [
    "apis-under",
    "ancestors",
    "api-topics",
    "branches",
    "commonest-tags",
    "machine-edges",
    "merged-spellings",
    "stage-settings",
    "tags-used-once",
    "tags-used-together",
    "topic-words",
  ];
  for (const name of wanted)
    expect((await select(example, saved.find((one) => one.name === name).text)).length, name).toBeGreaterThan(0);
});

test("every syntax holds the same triples, each once", async () => {
  const parsed = async (format) => {
    const store = new oxigraph.Store();
    store.load(await exported(example, { format }), { format });
    const lines = store.query("CONSTRUCT { ?s ?p ?o } { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }", {
      results_format: "nt",
    });
    return [...new Set(lines.trim().split("\n"))].sort();
  };
  const expected = await parsed("nt");
  expect((await exported(example, { format: "nt" })).trim().split("\n")).toHaveLength(expected.length);
  for (const format of ["ttl", "trig", "nq", "jsonld", "rdf"]) expect(await parsed(format), format).toEqual(expected);
  const [concepts, asTrig] = await Promise.all(
    ["nq", "trig"].map((format) => exported(example, { format, graphs: ["concepts"] })),
  );
  expect(isomorphic(new Parser().parse(concepts), new Parser().parse(asTrig))).toBe(true);
});

test("a second run skips every stage, and a new setting only reruns what reads it", async () => {
  const { project } = workspace();
  await run(project, { inputs: [EXAMPLE_CATALOGUE] });
  // All that this one writes is that it changed nothing.
  await run(project, { inputs: [EXAMPLE_CATALOGUE] });
  const { revision } = (await project.read()).manifest;
  expect(stagesRun(await run(project, { inputs: [EXAMPLE_CATALOGUE] }))).toEqual([]);
  expect((await project.read()).manifest.revision).toBe(revision);
  const regrouped = await run(project, { settings: { topics: 9 } });
  expect(regrouped.topics).toHaveLength(9);
  expect(stagesRun(regrouped)).not.toContain("tag-topics");
  expect(
    await select(project, 'SELECT ?n { ?run tl:setting [ rdfs:label "topics" ; prov:value ?n ] } LIMIT 1'),
  ).toEqual([{ n: "9" }]);
});

test("an incremental run equals a rebuild", async () => {
  const [stepwise, atOnce] = [workspace().project, workspace().project];
  const verdicts = [
    { child: "Flights", parent: "Transport", verdict: "accept" },
    { child: "Hotels", parent: "Travel", verdict: "reject" },
  ];
  await run(stepwise, { inputs: [EXAMPLE_CATALOGUE], settings: { topics: 7 } });
  for (const verdict of verdicts) {
    await decidePairs(stepwise, [verdict]);
    await run(stepwise);
  }
  await run(stepwise, { settings: { topics: null } });
  await importSources(atOnce, [EXAMPLE_CATALOGUE]);
  await decidePairs(atOnce, verdicts);
  await run(atOnce);
  expect(await hashesOf(stepwise)).toEqual(await hashesOf(atOnce));
});

test("ignored tags become no concept, and a removed source leaves nothing behind", async () => {
  const { project, write } = workspace({ references: false });
  const inputs = [
    write("apis.jsonl", SMALL_CATALOGUE),
    write("extra.jsonl", [{ id: "z", description: "Zebra songs.", tags: ["Zebras", "Music"] }]),
  ];
  expect((await run(project, { inputs, settings: { ignoreTags: ["HOTELS", "c"] } })).concepts).toBe(8);
  await removeSource(project, "extra.jsonl");
  expect(await status(project)).toMatchObject({ apis: 9, concepts: 7, stale: [] });
  expect(await exported(project)).not.toMatch(/zebra/i);
});
