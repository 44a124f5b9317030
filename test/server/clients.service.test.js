import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { QueryEngine } from "@comunica/query-sparql";
import { getMimeType } from "hono/utils/mime";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { publish } from "../../pipeline/server/publish/publish.js";
import { launchBrowser } from "../support/browser.js";
import { localServer } from "../support/local-server.js";
import { APIS, serve, smallProject } from "./support.js";

const QUERY = `PREFIX dcat: <http://www.w3.org/ns/dcat#> PREFIX dct: <http://purl.org/dc/terms/>
  SELECT ?title WHERE { ?api dcat:keyword "Payments" ; dct:title ?title } ORDER BY ?title`;
const AWKWARD = { id: "odd", name: 'Café "<&>" \\ 東京 🙂', description: "Hotel rooms for two.", tags: ["Hotels"] };

const output = async (command, ...words) => (await promisify(execFile)(command, words)).stdout.trim().split(/\r?\n/);
const python = (script, ...words) => output("/usr/bin/python3", "-c", script, ...words);

let space;
let server;
let endpoint;
beforeAll(async () => {
  space = await smallProject([...APIS, AWKWARD]);
  server = await serve(space.project);
  endpoint = `${server.url}sparql`;
});

test("roqet", async () => {
  expect(await output("roqet", "-q", "-r", "csv", "-p", endpoint, "-e", QUERY)).toEqual(["title", "Purse", "Till"]);
});

test("SPARQLWrapper, by GET and both kinds of POST", async () => {
  const script = `import sys
from SPARQLWrapper import *
for method, how in [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)]:
    client = SPARQLWrapper(sys.argv[1], returnFormat=JSON)
    client.setMethod(method); client.setRequestMethod(how); client.setQuery(sys.argv[2])
    print(*[row["title"]["value"] for row in client.queryAndConvert()["results"]["bindings"]])
client = SPARQLWrapper(sys.argv[1])
client.setQuery("CONSTRUCT WHERE { ?api <http://www.w3.org/ns/dcat#keyword> 'Payments' }")
print(len(client.queryAndConvert()))`;
  expect(await python(script, endpoint, QUERY)).toEqual(["Purse Till", "Purse Till", "Purse Till", "2"]);
});

test("rdflib", async () => {
  const script = `import sys
from rdflib.plugins.stores.sparqlstore import SPARQLStore
print(*[row.title for row in SPARQLStore(sys.argv[1]).query(sys.argv[2])])`;
  expect(await python(script, endpoint, QUERY)).toEqual(["Purse Till"]);
});

test("Comunica, on the endpoint and on a dereferenced IRI", async () => {
  const titles = async (source) => {
    const rows = await (await new QueryEngine().queryBindings(QUERY, { sources: [source] })).toArray();
    return rows.map((row) => row.get("title").value);
  };
  expect(await titles(endpoint)).toEqual(["Purse", "Till"]);
  expect(await titles(`${server.url}api/shop/till`)).toEqual(["Till"]);
});

test("rdflib reads every format of an IRI to the same graph", async () => {
  const [topic] = await server.column("SELECT ?topic { ?topic a tl:MergedTopic } LIMIT 1");
  const iris = [
    topic,
    ...["api/shop/odd", "concept/c_plus_plus", "scheme/tags", "catalog", "dataset", "sparql", "vocabulary"].map(
      (path) => server.url + path,
    ),
  ];
  const script = `import sys
from urllib.request import Request, urlopen
from rdflib import Graph
from rdflib.compare import isomorphic
types = {"text/turtle": "turtle", "application/ld+json": "json-ld", "application/n-triples": "nt", "application/rdf+xml": "xml"}
for iri in sys.argv[1:]:
    read = lambda accept: Graph().parse(data=urlopen(Request(iri, headers={"Accept": accept})).read(), format=types[accept])
    first = Graph().parse(iri)
    print(iri, len(first) > 3 and all(isomorphic(first, read(accept)) for accept in types))`;
  expect(await python(script, ...iris)).toEqual(iris.map((iri) => `${iri} True`));
});

test("in a browser, a static site is searched and browsed, and another page cannot read a private server", async () => {
  const out = join(space.folder, "site");
  const host = await localServer(async (response, { url }) => {
    if (url === "/other") return response.end("Another page");
    const path = url.split("?")[0].replace("/apis/", "/").replace(/\/$/, "/index.html");
    response.writeHead(200, { "content-type": getMimeType(path) }).end(await readFile(join(out, path)).catch(() => ""));
  });
  await publish(space.project, { base: `${host.origin}/apis/`, out });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${host.origin}/apis/`);
  await page.getByRole("searchbox").fill("cafe hotel");
  await page.keyboard.press("Enter");
  const { total, results } = (await server.get("v1/search?q=cafe+hotel")).json();
  await page.getByText(`${total} APIs found.`).waitFor();
  expect(await page.locator("#results a").allTextContents()).toEqual(results.map(({ name }) => name));
  await page.locator("#results a").first().click();
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(AWKWARD.name);

  const many = Array.from({ length: 60 }, (_, at) => ({ id: `inn${at}`, description: `Inn ${at}.`, tags: ["Inns"] }));
  await publish((await smallProject(many)).project, { base: `${host.origin}/apis/`, out });
  await page.goto(`${host.origin}/apis/search/?q=inn`);
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByText("Page 2 of 2").waitFor();
  expect(await page.locator("#results a").count()).toBe(10);

  await page.goto(`${host.origin}/other`);
  const tryToRead = (url) =>
    fetch(url).then(
      () => "read",
      () => "blocked",
    );
  expect(await page.evaluate(tryToRead, `${server.url}dumps/all.ttl`)).toBe("blocked");
  const open = await serve(space.project, { public: true });
  expect(await page.evaluate(tryToRead, `${open.url}dumps/all.ttl`)).toBe("read");
});

test("in a browser, the owner signs in with a token that has a plus sign", async () => {
  const token = "a+token+with+plus+signs";
  const { url } = await serve(space.project, { token });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${url}concept/hotels`);
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await page.waitForURL(url);
  await page.goto(`${url}concept/hotels`);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Hotels");
});
