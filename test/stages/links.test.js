import { rmSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { exportSssom } from "../../pipeline/actions/export-sssom.js";
import { importSources } from "../../pipeline/actions/import.js";
import { link } from "../../pipeline/actions/link.js";
import { links, linksToReview } from "../../pipeline/actions/links.js";
import { savedQueries, select } from "../../pipeline/actions/query.js";
import { run } from "../../pipeline/actions/run.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { topics } from "../../pipeline/actions/topics.js";
import { readLinks } from "../../pipeline/graphs/links.js";
import { bestLinks, CATALOGUE, MEANINGS, resource, WORLD } from "../support/dbpedia.js";
import { localEndpoint, localServer } from "../support/local-server.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/terms/> .\n";

async function withCatalogue(options = { references: false }) {
  const space = workspace(options);
  await importSources(space.project, [space.write("apis.jsonl", CATALOGUE)]);
  return space;
}

async function withDump(options) {
  const space = await withCatalogue(options);
  await importSources(space.project, [space.write("world.nt", WORLD)], { as: "dbpedia" });
  await link(space.project);
  return space;
}

async function mappingsOf(project, label) {
  const pattern = `?c skos:prefLabel ?label; ?p ?o FILTER(STR(?label) = "${label}" && REGEX(STR(?p), "core#.*Match"))`;
  const rows = await select(project, `SELECT ?p ?o { ${pattern} } ORDER BY ?p ?o`);
  return rows.map(({ p, o }) => `${p.split("#")[1]} ${o.split("/").at(-1)}`);
}

const ruling = (verdict, concept, title, relation) => ({
  type: "link",
  verdict,
  concept,
  target: resource(title),
  relation,
});

describe("with defaults", () => {
  it("leads from an API through its topic to DBpedia, and review does not redo the lookup", async () => {
    const { project } = workspace();
    await run(project, { inputs: [EXAMPLE_CATALOGUE] });
    const all = await topics(project);
    expect(all.filter((topic) => topic.link).length / all.length).toBeGreaterThanOrEqual(0.9);
    const { text } = (await savedQueries()).find(({ name }) => name === "api-subjects");
    const [{ label, link: target }] = all;
    const targetsOfTopic = async () =>
      (await select(project, text)).filter((row) => row.topic === label).map((row) => row.resource);
    expect(new Set(await targetsOfTopic())).toEqual(new Set([target]));

    await decide(project, [
      { type: "link", verdict: "reject", concept: label, target },
      { type: "is-a", verdict: "accept", child: "Hotels", parent: "Travel" },
    ]);
    expect(await targetsOfTopic()).toEqual([]);
    expect((await run(project)).stages.find(({ name }) => name === "link-candidates").skipped).toBe(true);
  });

  it("links to a class of the DBpedia ontology only with support", async () => {
    const { project, write } = workspace();
    const apis = [{ description: "Finds rooms and sends live events.", tags: ["Hotels", "Streams"] }];
    await run(project, { inputs: [write("apis.jsonl", apis)] });
    expect(Object.fromEntries((await taxonomy(project)).map((concept) => [concept.label, concept.links]))).toEqual({
      Hotels: [resource("Hotel"), "http://dbpedia.org/ontology/Hotel"],
      Streams: [],
    });
  });
});

describe("a dump", () => {
  it("serves a catalogue imported after the file has gone, from separate files", async () => {
    const { project, write } = workspace({ references: false });
    const lines = WORLD.split(/^/m);
    const files = [true, false].map((isLabels) =>
      write(`${isLabels}.nt`, lines.filter((line) => line.includes("#label") === isLabels).join("")),
    );
    await importSources(project, files, { as: "dbpedia" });
    for (const file of files) rmSync(file);
    await run(project, { inputs: [write("apis.jsonl", CATALOGUE)] });
    expect(bestLinks(await taxonomy(project))).toEqual(MEANINGS);
  });

  it("gives the learner categories, and types with their superclasses", async () => {
    const { project } = await withDump({});
    const [{ concept }] = await links(project, { concept: "Python" });
    const { classes } = (await readLinks(await project.read())).find((each) => each.concept === concept).target;
    expect(classes.map(({ label }) => label)).toEqual(
      expect.arrayContaining(["Scripting languages", "programming language", "language"]),
    );
  });
});

describe("decisions", () => {
  it("show at once, displace the machine's link, and can be undone", async () => {
    const { project } = await withDump();
    const mappingsAfter = async (...rulings) => decide(project, rulings).then(() => mappingsOf(project, "Stocks"));
    expect(await mappingsAfter(ruling("accept", "Stocks", "Finance", "broad"))).toEqual([
      "broadMatch Finance",
      "closeMatch Stock",
    ]);
    expect(await mappingsAfter(ruling("accept", "Stocks", "Share", "exact"))).toEqual([
      "broadMatch Finance",
      "exactMatch Share",
    ]);
    expect((await linksToReview(project)).map(({ label }) => label)).not.toContain("Stocks");
    await undo(project);
    expect((await linksToReview(project)).map(({ label }) => label)).toContain("Stocks");
    expect(await mappingsAfter(ruling("reject", "Stocks", "Stock"))).toEqual(["broadMatch Finance"]);
  });

  it("outrank an ontology's own links, which outrank the machine's", async () => {
    const { project, write } = await withDump();
    const ontology = `${SKOS} :stocks skos:prefLabel "Stocks"; skos:exactMatch <${resource("Share")}> .`;
    await importSources(project, [write("own.ttl", ontology)], { as: "ontology" });
    await link(project);
    expect(await mappingsOf(project, "Stocks")).toEqual(["exactMatch Share"]);
    await decide(project, [ruling("reject", "Stocks", "Share")]);
    expect(await mappingsOf(project, "Stocks")).toEqual(["closeMatch Stock"]);
  });

  it("export as SSSOM, with CURIEs that expand to the IRIs", async () => {
    const { project } = await withDump();
    await decide(project, [ruling("reject", "texting", "Text messaging"), ruling("accept", "Loop", "TCP/IP", "broad")]);
    const text = await exportSssom(project);
    const { curie_map: prefixes } = parseYaml(
      text
        .match(/^#.*/gm)
        .map((line) => line.slice(1))
        .join("\n"),
    );
    const expand = (curie) => curie.replace(/^(\w+):/, (_, prefix) => prefixes[prefix]);
    const rows = parse(text.replace(/^#.*\n/gm, ""), { delimiter: "\t", columns: true });
    expect(Object.fromEntries(rows.map((row) => [row.subject_label, expand(row.object_id)]))).toEqual({
      ...MEANINGS,
      Loop: resource("TCP/IP"),
    });
    expect(rows.find((row) => row.subject_label === "texting")).toMatchObject({
      predicate_id: "skos:closeMatch",
      predicate_modifier: "Not",
      mapping_justification: "semapv:ManualMappingCuration",
    });
  });
});

it("links an ontology to each reference, with no catalogue", async () => {
  const { project, write } = workspace({ references: false });
  await importSources(project, [write("own.ttl", `${SKOS} :pay skos:prefLabel "Payments" .`)], { as: "ontology" });
  const thesaurus = `${SKOS} <urn:t:1> skos:prefLabel "payment"@en, "paiement"@fr; skos:broader <urn:t:2> . <urn:t:2> skos:prefLabel "finance"@en .`;
  const classes = "<urn:c:Payment> a <http://www.w3.org/2002/07/owl#Class> .";
  await importSources(project, [write("thesaurus.ttl", thesaurus), write("classes.ttl", classes)], { as: "reference" });
  expect((await link(project)).links).toMatchObject([
    { target: "urn:c:Payment", published: true },
    { target: "urn:t:1", targetLabel: "payment", published: true },
  ]);
  const { target } = (await readLinks(await project.read())).find((each) => each.target.iri === "urn:t:1");
  expect(target.classes).toEqual([{ iri: "urn:t:2", label: "finance", isCategory: false }]);
});

describe("aligning to a reference", () => {
  const REFERENCE = `@prefix r: <urn:r:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    @prefix owl: <http://www.w3.org/2002/07/owl#> .
    r:1 a owl:Class; rdfs:label "Event" . r:2 a owl:Class; rdfs:label "Place"; owl:equivalentClass <urn:other:Location> .
    r:3 a owl:Class; rdfs:label "Hotel" . r:4 a owl:Class; rdfs:label "Dog" .
    <urn:other:Event> a owl:Class . <urn:other:Location> a owl:Class . <urn:other:Sport> a owl:Class .`;
  const OWN = `${SKOS} :a skos:prefLabel "Events" . :b skos:prefLabel "Location" . :c skos:prefLabel "Sports" .
    :d skos:prefLabel "Boutique hotels" . :e skos:prefLabel "Poodles" . :f skos:prefLabel "Gigs"; skos:broader :a .`;

  async function aligned() {
    const space = workspace();
    await importSources(space.project, [space.write("own.ttl", OWN)], { as: "ontology" });
    await importSources(space.project, [space.write("reference.ttl", REFERENCE)], { as: "reference" });
    const found = (await link(space.project)).links.filter(({ target }) => target.startsWith("urn:"));
    return { ...space, found: found.map(({ label, relation, target, status }) => [label, relation, target, status]) };
  }

  it("links only to terms that the file defines, and proposes the nearest wider one where none is close", async () => {
    expect((await aligned()).found).toEqual([
      ["Boutique hotels", "broad", "urn:r:3", "proposed"],
      ["Events", "close", "urn:r:1", "machine-made"],
      ["Gigs", "broad", "urn:r:1", "proposed"],
      ["Location", "close", "urn:r:2", "machine-made"],
      ["Poodles", "broad", "urn:r:4", "proposed"],
    ]);
  });

  it("accepts a wider term as it was proposed", async () => {
    const { project, json } = await aligned();
    await json("accept", "Gigs", "urn:r:1");
    expect(await mappingsOf(project, "Gigs")).toEqual(["broadMatch urn:r:1"]);
  });
});

describe("an endpoint", () => {
  it("keeps its answers when it comes back empty, and is asked again after answering nothing", async () => {
    const { endpoint, hold } = await localEndpoint("");
    const { project } = await withCatalogue();
    await link(project, { endpoint });
    hold(WORLD);
    await link(project, { endpoint });
    expect(bestLinks(await taxonomy(project))).toEqual(MEANINGS);

    hold("");
    await expect(link(project, { endpoint, refresh: true })).rejects.toThrow("its old answers are kept");
    expect(bestLinks(await taxonomy(project))).toEqual(MEANINGS);
  });

  it("is asked once for each label, only by `link`, and never about descriptions", async () => {
    const { endpoint, requests } = await localEndpoint(WORLD);
    const { project, write, cli } = await withCatalogue();
    expect((await cli("link", "--endpoint", endpoint)).stdout).toContain("5 of 7 concepts linked.");
    expect(bestLinks(await taxonomy(project))).toEqual(MEANINGS);
    expect(requests.map(({ query }) => query).join()).not.toMatch(/interpreter|insurance/i);

    requests.length = 0;
    await link(project, { endpoint });
    await run(project, { inputs: [write("more.jsonl", [{ description: "Comedy films.", tags: ["Monty Python"] }])] });
    expect(requests).toEqual([]);
    await link(project, { endpoint });
    expect(requests[0].query).not.toContain("Stock");
    expect(bestLinks(await taxonomy(project))).toEqual({ ...MEANINGS, "Monty Python": resource("Monty Python") });
  });

  it("leaves nothing behind when its answer is partial, so that no label is taken for unknown", async () => {
    const partial = await localServer((response) =>
      response.writeHead(200, { "X-SQL-State": "S1TAT" }).end('{"head":{},"results":{"bindings":[]}}'),
    );
    const { project } = await withCatalogue();
    const { revision } = (await project.read()).manifest;
    await expect(link(project, { endpoint: partial.endpoint })).rejects.toThrow("only part of its answer");
    expect((await project.read()).manifest.revision).toBe(revision);
  });
});
