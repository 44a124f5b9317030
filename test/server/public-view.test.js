import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { importSources } from "../../pipeline/actions/import.js";
import { changeFilter, publicView } from "../../pipeline/actions/public-view.js";
import { select } from "../../pipeline/actions/query.js";
import { run } from "../../pipeline/actions/run.js";
import { topics } from "../../pipeline/actions/topics.js";
import { publish } from "../../pipeline/server/publish/publish.js";
import { APIS, AS_OWNER, linksOf, serve, smallProject, TOKEN } from "./support.js";

// Every private thing has "zq" in it, so one search finds any leak.
const SECRET = /zq/i;
const secret = (id, tags) => ({
  id,
  name: `${id} name`,
  description: "Book hotel rooms by zqword, and pay by zqword card.",
  tags,
});
const SHOWN = APIS.map((api) => ({ ...api, costCentre: "zqcolumn" }));
const HIDDEN = [
  secret("zq-tagged", ["zqInternal", "Hotels", "zqonly"]),
  secret("zq-under", ["zqChild", "zqlodging"]),
  secret("zq-by-id", ["zqlodging", "Travel", "zqparent", "zqmerged", "zqcurated"]),
];
const THESAURUS = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
  <urn:terms:zq> a skos:Concept ; skos:prefLabel "zqcurated" ; xl:altLabel <urn:terms:label> ; skos:note [ skos:note "zqnote" ] .
  <urn:terms:label> xl:literalForm "zqlabel" .
  <urn:terms:unused> a skos:Concept ; skos:prefLabel "Unused" ; skos:broader <urn:terms:zq> .`;
const accept = (ruling) => ({ verdict: "accept", ...ruling });

describe("with a filter", () => {
  let space;
  let server;

  beforeAll(async () => {
    space = await smallProject([...SHOWN, { ...APIS[0], id: "extra", tags: ["Hotels", "zqretracted"] }, ...HIDDEN]);
    const { project, write } = space;
    await importSources(project, [write("zqsource.jsonl", [secret("zq-by-source", ["Payments"])])]);
    await importSources(project, [write("terms.ttl", THESAURUS)], { as: "ontology" });
    await importSources(project, [write("zqnotes.txt", "Lodgings such as hotels and zqdocument.")], {
      as: "documents",
    });
    const rulings = [
      accept({ type: "is-a", child: "zqChild", parent: "zqInternal" }),
      accept({ type: "is-a", child: "Wallets", parent: "zqparent", move: true }),
      accept({ type: "is-a", child: "Flights", parent: "Travel", passage: { document: "urn:zq", quote: "zqquote" } }),
      // A concept that stays is left with a name and an IRI that only hidden APIs use.
      accept({ type: "same", concept: "Hotels", into: "zqlodging" }),
      accept({ type: "same", concept: "zqmerged", into: "Payments" }),
      accept({ type: "link", concept: "zqonly", target: "https://elsewhere.example/zqtarget" }),
      accept({ type: "link", concept: "Travel", target: "https://elsewhere.example/travel" }),
      { type: "is-a", child: "zqrejected", parent: "Travel", verdict: "reject" },
      { type: "tag", api: "extra", concept: "zqretracted", verdict: "reject" },
    ];
    await decide(project, rulings, { reviewer: "zqreviewer" });
    await run(project, { settings: { hide: ["zqinternal"] } });
    await changeFilter(project, { hide: ["api:zq-by-id", "source:zqsource"] });
    server = await serve(project, { public: true, token: TOKEN });
  });

  test("the owner sees it all", async () => {
    const { text } = await server.sparql("SELECT * { GRAPH ?g { ?s ?p ?o } }", AS_OWNER);
    for (const word of ["zqword", "zqcolumn", "zqreviewer", "zqdocument", "zqquote", "zq-by-source", "zqtarget"])
      expect(text).toContain(word);
    expect((await server.get("api/shop/zq-tagged", "text/html", AS_OWNER)).status).toBe(200);
    // These fill the project's caches, which the public must not be answered from.
    expect((await server.get("v1/search?q=zqword", undefined, AS_OWNER)).json().total).toBe(4);
    expect((await server.get("v1/suggest?text=zqword", undefined, AS_OWNER)).json().tags).not.toEqual([]);
  });

  test("no query reaches a private or hidden thing", async () => {
    const graphs = await server.column("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", AS_OWNER);
    const from = (clause) => graphs.map((graph) => `${clause} <${graph}>`).join(" ");
    const queries = [
      "SELECT * { ?s ?p ?o }",
      "SELECT * { GRAPH ?g { ?s ?p ?o } }",
      `SELECT * ${from("FROM")} { ?s ?p ?o }`,
      `SELECT * ${from("FROM NAMED")} { GRAPH ?g { ?s ?p ?o } }`,
    ];
    for (const query of queries) {
      const { text } = await server.sparql(query, { accept: "text/csv" });
      expect(text).toContain("Wings");
      expect(text.split("\n").filter((line) => SECRET.test(line))).toEqual([]);
      expect(text).not.toMatch(/#Decision|#IsAAssertion|#originalRecord/);
    }
    for (const graph of graphs) expect((await server.get(`graph-store?graph=${graph}`)).text).not.toMatch(SECRET);
  });

  test("no page or action does", async () => {
    const queries = encodeURIComponent('{"q":{"query":"lodging"}}');
    const actions = [
      "v1/search",
      "v1/search?q=hotel",
      "v1/similar?api=inns",
      "v1/suggest?text=book+hotel+rooms&top=100",
      `reconcile?queries=${queries}`,
      "search?q=hotel",
    ];
    const found = new Set(["", ...actions].map((path) => server.url + path));
    for (const address of found) {
      const { status, text } = await server.get(address, "text/html");
      expect(status, address).toBe(200);
      if (!address.endsWith(".gz")) expect(text, address).not.toMatch(SECRET);
      expect(text).not.toContain(space.folder);
      for (const link of linksOf(text, address)) if (link.startsWith(server.url)) found.add(link);
    }
    expect((await server.get("v1/search?q=zqword")).json().total).toBe(0);
    expect((await server.get("v1/suggest?text=zqword")).json().tags).toEqual([]);
    for (const path of ["api/shop/zq-tagged", "concept/zqlodging", "concept/zqmerged", "v1/similar?api=zq-by-id"]) {
      expect((await server.get(path)).status, path).toBe(404);
    }
  });

  test("no published file does", async () => {
    const out = join(space.folder, "site");
    expect(await publish(space.project, { out, base: "https://example.org/" })).toMatchObject({
      apis: 7,
      hiddenApis: 4,
    });
    for (const file of readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
      const path = join(file.parentPath, file.name);
      const bytes = readFileSync(path);
      expect(`${path.slice(out.length)} ${path.endsWith(".gz") ? gunzipSync(bytes) : bytes}`).not.toMatch(SECRET);
    }
  });

  test("what is left is a whole taxonomy", async () => {
    expect(await server.column('SELECT ?concept { ?api dct:identifier "beds" ; dcat:theme ?concept }')).toEqual([
      `${server.url}concept/hotels`,
    ]);
    expect(await server.column("SELECT ?label { <concept/hotels> skos:prefLabel ?label }")).toEqual(["Hotels"]);
    const tops = await server.column(
      "SELECT ?label { <scheme/tags> skos:hasTopConcept/(skos:narrower|^tl:groupedUnder)*/skos:prefLabel ?label }",
    );
    expect(tops).toEqual(expect.arrayContaining(["Wallets", "Unused"]));
    expect(await server.column("SELECT ?size { ?links a void:Linkset ; void:triples ?size }")).toEqual(["1"]);
  });
});

test("the public's topics are those of a catalogue that never had the hidden APIs", async () => {
  const { project } = await smallProject([...APIS, secret("zq", ["Hotels", "Payments"])]);
  await changeFilter(project, { hide: ["api:zq"] });
  const expected = await topics((await smallProject()).project, { model: "sl" });
  expect(expected.length).toBeGreaterThan(0);
  expect(await topics(await publicView(project), { model: "sl" })).toEqual(expected);
});

test("with no filter, retracted triples are in no graph", async () => {
  const { project } = await smallProject();
  await decide(project, [{ type: "tag", api: "purse", concept: "Wallets", verdict: "reject" }]);
  const keywords = 'SELECT ?tag { GRAPH ?g { ?api dct:identifier "purse" ; dcat:keyword ?tag } }';
  expect(await select(await publicView(project), keywords)).toEqual([{ tag: "Payments" }]);
});

test("an API that an import removed is in no topic, even before the next run", async () => {
  const { project, write } = await smallProject([...APIS, secret("zq", ["Hotels", "Payments"])]);
  await importSources(project, [write("shop.jsonl", APIS)]);
  const everything = async (readable) => JSON.stringify(await select(readable, "SELECT * { ?s ?p ?o }"));
  expect(await everything(project)).toMatch(SECRET);
  expect(await everything(await publicView(project))).not.toMatch(SECRET);
});

test("an ignored tag still hides", async () => {
  const { project } = await smallProject([...APIS, secret("zq", ["Internal"])]);
  await run(project, { settings: { ignoreTags: ["internal"], hide: ["tag:internal"] } });
  expect(await select(await publicView(project), "SELECT ?api { ?api a dcat:DataService }")).toHaveLength(APIS.length);
});

test("a rule that names nothing is refused, and one that stops naming anything stops publishing", async () => {
  const { project, write } = await smallProject();
  await expect(changeFilter(project, { hide: ["tag:hotles"] })).rejects.toThrow('"tag:hotles" names nothing');
  await expect(changeFilter(project, { unhide: ["hotels"] })).rejects.toThrow('no rule "tag:hotels"');
  await changeFilter(project, { hide: ["api:till"] });
  const faults = [];
  const server = await serve(project, { public: true, token: TOKEN, onFault: ({ message }) => faults.push(message) });
  expect((await server.get("api/shop/till", "text/html", AS_OWNER)).text).toContain("hidden from the public");

  const anew = { id: "till-2", name: "Register", description: "Take payments in a shop.", tags: ["Payments"] };
  await run(project, { inputs: [write("shop.jsonl", [...APIS.filter(({ id }) => id !== "till"), anew])] });
  const { status, text } = await server.get("api/shop/till-2", "text/html");
  expect([status, text.includes("till")]).toEqual([500, false]);
  expect(text).toContain("<h1>Not available");
  expect(faults[0]).toContain("api:till");
  expect((await server.get("about", "text/html", AS_OWNER)).text).toMatch(/role="alert".*api:till/);

  await changeFilter(project, { hide: ["api:till-2"], unhide: ["api:till"] });
  expect((await server.get("api/shop/till-2")).status).toBe(404);
  expect((await server.get("api/shop/inns")).status).toBe(200);
});
