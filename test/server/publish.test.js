import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { isomorphic } from "rdf-isomorphic";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { select } from "../../pipeline/actions/query.js";
import { run } from "../../pipeline/actions/run.js";
import { sitemapFiles } from "../../pipeline/server/publish/finding-aids.js";
import { publish } from "../../pipeline/server/publish/publish.js";
import { CLI, workspace } from "../support/project.js";
import { APIS, linksOf, quadsOf, serve, smallProject } from "./support.js";

const BASE = "https://example.org/apis/";
const MANY = Array.from({ length: 101 }, (_, at) => ({
  id: `Inn ${at}/é`,
  description: `Hotel rooms, kind ${at}.`,
  tags: ["Hotels"],
}));

let space;
let out;
const fileAt = (address) => join(out, address.slice(BASE.length), address.endsWith("/") ? "index.html" : "");
const read = (path) => readFileSync(fileAt(BASE + path), "utf8");

beforeAll(async () => {
  space = await smallProject([...APIS, ...MANY]);
  await decide(space.project, [{ type: "same", verdict: "accept", concept: "Wallets", into: "Payments" }]);
  out = join(space.folder, "site");
  await publish(space.project, { base: BASE, out });
});

test("every link leads to a file, and every page in the sitemap can be reached", () => {
  const found = new Set([BASE]);
  for (const address of found) {
    expect(existsSync(fileAt(address)), address).toBe(true);
    if (!address.endsWith("/")) continue;
    for (const link of linksOf(readFileSync(fileAt(address), "utf8"), address))
      if (link.startsWith(BASE)) found.add(link);
  }
  expect(found).toContain(`${BASE}page/2/concept/hotels/`);
  const listed = [...read("sitemap.xml").matchAll(/<loc>(.*?)<\/loc>/g)].map(([, address]) => address);
  expect(listed.filter((address) => !existsSync(fileAt(address)))).toEqual([]);
  const apis = listed.filter((address) => address.startsWith(`${BASE}api/`));
  expect(apis).toHaveLength(107);
  expect(apis.filter((address) => !found.has(address))).toEqual([]);
});

test("a resource's RDF is what a server gives, and a merged concept leads on", async () => {
  const server = await serve(space.project, { public: true, base: BASE });
  for (const path of ["api/shop/inns.ttl", "concept/hotels.ttl", "scheme/tags.ttl"])
    expect(read(path)).toBe((await server.get(path)).text);
  expect(read("concept/wallets/")).toContain('content="0; url=../../concept/payments/"');
});

test("another base rewrites every IRI and loses nothing", async () => {
  const other = join(space.folder, "other");
  await publish(space.project, { base: "http://elsewhere.example", out: other });
  const moved = readFileSync(join(other, "dumps/all.ttl"), "utf8");
  expect(moved).not.toMatch(/localhost|example\.org/);
  expect(isomorphic(quadsOf(moved.replaceAll("http://elsewhere.example/", BASE)), quadsOf(read("dumps/all.ttl")))).toBe(
    true,
  );
  expect((await space.project.read()).base).toBe("http://localhost:4747/");
});

test("a large sitemap is split", () => {
  const files = sitemapFiles(
    BASE,
    Array.from({ length: 50_001 }, (_, at) => `api/${at}/`),
  );
  expect(files.map(([, text]) => text.split("<loc>").length - 1)).toEqual([2, 50_000, 1]);
});

test("publishing again removes old pages, keeps the user's files and remembers the filter", async () => {
  const { folder, write, json, cli } = await smallProject();
  const publishing = ["publish", "--base", BASE, "--out", "site"];
  const names = () => readdirSync(join(folder, "site/api/shop")).filter((name) => !name.includes("."));
  write("site/CNAME", "example.org");
  expect(await json(...publishing)).toMatchObject({ apis: 6, hiddenApis: 0 });
  await json(...publishing, "--hide", "payments");
  expect(await json(...publishing, "--hide", "api:cc")).toMatchObject({ apis: 3, hiddenApis: 3 });
  expect(names().sort()).toEqual(["beds", "inns", "wings"]);
  expect(readFileSync(join(folder, "site/CNAME"), "utf8")).toBe("example.org");

  write("mine/index.html", "my page");
  expect((await cli("publish", "--base", BASE, "--out", "mine")).stderr).toContain(
    "index.html, which Tagloom did not write",
  );
  expect(readdirSync(join(folder, "mine"))).toEqual(["index.html"]);
  expect((await cli("publish", "--base", BASE, "--out", "mine/index.html")).stderr).toContain(
    "Could not write the site",
  );
  expect(await cli("publish")).toMatchObject({ code: 2, stderr: expect.stringContaining("--base") });

  const child = spawn(process.execPath, [CLI, "serve", "--public", "--port", "0", "--json"], { cwd: folder });
  onTestFinished(() => child.kill());
  const { url, hiddenApis } = JSON.parse((await once(child.stdout, "data"))[0]);
  expect([hiddenApis, (await fetch(`${url}api/shop/till`)).status]).toEqual([3, 404]);
});

test("an ontology's own IRIs stay under another base, though they look minted", async () => {
  const { project, write, json, folder } = workspace({ references: false });
  const own = "http://localhost:4747/concept/lodging";
  const ontology = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . <${own}> a skos:Concept; skos:prefLabel "Lodging" .`;
  await json("import", write("own.ttl", ontology), "--as", "ontology");
  await publish(project, { base: BASE, out: join(folder, "site") });
  const dump = quadsOf(readFileSync(join(folder, "site/dumps/all.ttl"), "utf8"));
  expect(dump.find(({ object }) => object.value === "Lodging").subject.value).toBe(own);
  expect(readFileSync(join(folder, "site/index.html"), "utf8")).toContain("A taxonomy of 1 concept, as linked data.");

  const server = await serve(project);
  expect(await server.column(`SELECT ?label { <${own}> skos:prefLabel ?label }`)).toEqual(["Lodging"]);
  expect((await server.get(`resource?iri=${own}`)).status).toBe(303);
  const { identifierSpace } = (await server.get("reconcile")).json();
  expect(identifierSpace + (await server.get("reconcile/suggest?prefix=lod")).json().result[0].id).toBe(own);
});

test("the site keeps an API's addresses apart, names its publisher, and never tells who owns an API", async () => {
  const { project, write, folder } = workspace({ references: false });
  const specification = "https://pay.example/openapi.json";
  const described = `@prefix dcat: <http://www.w3.org/ns/dcat#> . @prefix dct: <http://purl.org/dc/terms/> .
    <urn:apis:pay> a dcat:DataService ; dct:title "Pay" ; dct:description "Card payments." ; dcat:keyword "Payments" ;
      dcat:endpointURL <https://api.pay.example/v1> ; dcat:endpointDescription <${specification}> ;
      dcat:landingPage <https://pay.example/> ; dct:license <https://pay.example/terms> .`;
  const entity = {
    apiVersion: "backstage.io/v1alpha1",
    kind: "API",
    metadata: { name: "ledger", description: "Keeps accounts.", tags: ["payments"] },
    spec: { type: "openapi", owner: "zqteam", system: "zqsystem", lifecycle: "zqstage", definition: "" },
  };
  const inputs = [write("pay.ttl", described), write("catalog-info.yaml", JSON.stringify(entity))];
  await run(project, {
    inputs,
    settings: { title: "Acme terms", publisher: "Acme", license: "https://cc.example/by" },
  });
  const site = join(folder, "site");
  await publish(project, { base: BASE, out: site });
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(await select(project, 'SELECT ?api { ?api ?property "zqteam" }')).toHaveLength(1);
  expect(texts.join()).toContain("Keeps accounts.");
  expect(texts.filter((text) => /zq(team|system|stage)/.test(text))).toEqual([]);

  const { linkset } = JSON.parse(readFileSync(join(site, ".well-known/api-catalog"), "utf8"));
  expect(linkset.find(({ anchor }) => anchor === "https://api.pay.example/v1")).toMatchObject({
    "service-desc": [{ href: specification }],
    "service-doc": [{ href: "https://pay.example/" }],
  });
  const page = parseHTML(texts.find((text) => text.includes("Pay</h1>"))).document;
  const shown = (selector) => [...page.querySelectorAll(selector)].map(({ textContent }) => textContent);
  expect(shown("dt")).toEqual(["Home page", "Endpoint", "Specification", "Licence"]);
  expect(shown(".brand")).toEqual(["Acme terms"]);
  expect(shown("footer")[0]).toContain("Publisher: Acme · Licence: https://cc.example/by");
});
