import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { run } from "../../pipeline/actions/run.js";
import { APIS, embeddedJsonLd, linksOf, objectsOf, quadsOf, serve, smallProject } from "./support.js";

const THESAURUS = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
  <https://terms.example/t#Money> a skos:Concept ; skos:prefLabel "Money"@en, "Geld"@de ; skos:closeMatch <javascript:alert(1)> .
  <https://terms.example/t#Payments> a skos:Concept ; skos:prefLabel "Payments"@en ; skos:broader <https://terms.example/t#Money> .`;

const MARKUP = { id: "odd", name: '"></script><b>x', description: "1 </script><img src=x onerror=y> 2", tags: ["<i>"] };

let project;
let server;
beforeAll(async () => {
  const space = await smallProject([...APIS, MARKUP]);
  ({ project } = space);
  await run(project, { inputs: [space.write("terms.ttl", THESAURUS)], as: "ontology" });
  server = await serve(project, { public: true });
});

test("every current IRI that the server shows under its base dereferences", async () => {
  const iris = await server.column(
    `SELECT DISTINCT ?s { ?s ?p ?o MINUS { ?s owl:deprecated true } FILTER(STRSTARTS(STR(?s), "${server.url}")) }`,
  );
  for (const folder of ["api", "concept", "topic", "scheme"]) {
    expect(
      iris.some((iri) => iri.startsWith(`${server.url}${folder}/`)),
      folder,
    ).toBe(true);
  }
  for (const iri of iris) {
    expect(
      quadsOf((await server.get(iri, "text/turtle")).text).some(({ subject }) => subject.value === iri),
      iri,
    ).toBe(true);
    expect(embeddedJsonLd((await server.get(iri, "text/html")).text)["@id"]).toBe(iri);
  }
});

test("an API's page embeds schema.org", async () => {
  const { text, headers } = await server.get(
    "api/shop/inns",
    "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
  );
  expect(headers.vary).toContain("Accept");
  expect(embeddedJsonLd(text)).toMatchObject({
    "@context": "https://schema.org",
    "@type": "WebAPI",
    name: "Inns",
    documentation: "https://inns.example/",
    keywords: ["Hotels", "Travel"],
  });
});

test("every link on every page leads somewhere, and catalogue text stays text", async () => {
  const found = new Set([server.url]);
  for (const address of found) {
    const { status, headers, text } = await server.get(address, "text/html");
    expect(status, address).toBe(200);
    if (!headers["content-type"].startsWith("text/html")) continue;
    expect(text).not.toMatch(/<b>x|<img|<i>|href="javascript/);
    for (const link of linksOf(text, address)) if (link.startsWith(server.url)) found.add(link);
  }
  expect(found).toContain(`${server.url}api/shop/odd.rdf`);
  expect((await server.get("search?q=%22%3E%3Cb%3Ex", "text/html")).text).not.toContain("<b>x");
});

test("a foreign IRI has a page of its own", async () => {
  const { status, headers } = await server.get(`resource?iri=${encodeURIComponent("https://terms.example/t#Money")}`);
  expect(status).toBe(303);
  const { text } = await server.get(headers.location, "text/html");
  expect(embeddedJsonLd(text)).toMatchObject({
    "@id": "https://terms.example/t#Money",
    name: "Money",
    alternateName: ["Geld"],
  });
  expect(text).toContain("2 APIs in this branch");
});

test("a merged concept redirects at once, until the merge is undone", async () => {
  await decide(project, [{ type: "same", verdict: "accept", concept: "Flights", into: "Travel" }]);
  for (const extension of ["", ".ttl"]) {
    const { status, headers } = await server.get(`concept/flights${extension}`);
    expect([status, headers.location]).toEqual([301, `../concept/travel${extension}`]);
  }
  await undo(project);
  expect((await server.get("concept/flights")).status).toBe(200);
});

test("VoID counts what the endpoint holds, and its dumps hold that too", async () => {
  const { text } = await server.get(".well-known/void");
  const [all] = await server.column("SELECT (COUNT(*) AS ?all) { ?s ?p ?o }");
  const own = quadsOf(text).filter(({ subject }) => subject.value === `${server.url}dataset`);
  expect(own.find(({ predicate }) => predicate.value.endsWith("#triples")).object.value).toBe(all);
  const [turtle, zipped] = await Promise.all(objectsOf(text, "#dataDump").map((url) => fetch(url)));
  const dumped = quadsOf(await turtle.text());
  const inOrder = (quads) =>
    quads.map(({ subject, predicate, object }) => [subject.id, predicate.id, object.id]).sort();
  expect(inOrder(quadsOf(gunzipSync(await zipped.arrayBuffer()).toString()))).toEqual(inOrder(dumped));
  expect(
    dumped.filter(({ subject }) => !/\/(dataset|catalog|sparql)(#|$)/.test(subject.value)).length,
  ).toBeGreaterThanOrEqual(Number(all));
});

test("the DCAT catalogue and the RFC 9727 catalog list every API", async () => {
  const apis = (await server.column("SELECT ?api { ?api a dcat:DataService }")).sort();
  expect(objectsOf((await server.get("catalog")).text, "#service").sort()).toEqual(apis);
  const { headers, json } = await server.get(".well-known/api-catalog");
  expect(headers["content-type"]).toBe('application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"');
  expect(
    json()
      .linkset[0].item.map(({ href }) => href)
      .sort(),
  ).toEqual(apis);
  const head = await server.send(".well-known/api-catalog", { method: "HEAD" });
  expect(head.headers.link).toBe(`<${server.url}.well-known/api-catalog>; rel="api-catalog"`);
});

test("the vocabulary is served", async () => {
  expect(objectsOf((await server.get("vocabulary")).text, "#label")).toContain("is-a assertion");
});

test.each([
  ["api/shop/nobody", undefined, 404],
  ["api/shop/nobody", "text/html", 404],
  ["page/2/concept/hotels", "text/html", 404],
  ["apis.ttl", undefined, 404],
  ["%E0%A4%A", undefined, 404],
  ["resource?iri=urn:nothing", undefined, 404],
  ["api/shop/inns", "image/png", 406],
  ["api/shop/inns/", undefined, 301],
])("%s as %s gives %i", async (path, accept, status) => {
  expect((await server.get(path, accept)).status).toBe(status);
});

test.each(["apis", "api", "data/v2", "our%20apis"])(
  "under /%s/, it works whether or not the proxy strips the path",
  async (prefix) => {
    const base = `https://example.org/${prefix}/`;
    const proxied = await serve(project, { public: true, base });
    for (const start of ["", `${prefix}/`]) {
      const { text } = await proxied.get(`${start}api/shop/inns`, "text/html", { host: "example.org" });
      expect(embeddedJsonLd(text)["@id"]).toBe(`${base}api/shop/inns`);
      expect(linksOf(text, `${base}api/shop/inns`)).toEqual(
        expect.arrayContaining([`${base}concept/hotels`, `${base}assets/site.css`]),
      );
      expect(
        (await proxied.get(`${start}sparql?query=ASK{<${encodeURIComponent(base)}api/shop/inns>?p?o}`)).json().boolean,
      ).toBe(true);
    }
    await proxied.close();
  },
);
