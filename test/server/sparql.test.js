import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { preferred } from "../../pipeline/server/negotiation.js";
import { localEndpoint } from "../support/local-server.js";
import { objectsOf, quadsOf, serve, smallProject } from "./support.js";

const TITLE = 'SELECT ?title { ?api dct:identifier "inns" ; dct:title ?title }';
const RUNAWAY = "SELECT (COUNT(*) AS ?all) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o }";
const FORM = { "content-type": "application/x-www-form-urlencoded" };
const encoded = (parameters) => `${new URLSearchParams(parameters)}`;

let project;
let server;
beforeAll(async () => {
  ({ project } = await smallProject());
  server = await serve(project);
});

describe("the protocol", () => {
  test("GET and both kinds of POST give one answer", async () => {
    const body = encoded({ query: TITLE });
    const responses = [
      await server.get(`sparql?${body}`),
      await server.send("sparql/", { method: "POST", body, headers: FORM }),
      await server.sparql(TITLE),
    ];
    for (const { json } of responses)
      expect(json().results.bindings).toEqual([{ title: { type: "literal", value: "Inns" } }]);
  });

  test.each([
    [TITLE, "application/sparql-results+xml", "<literal>Inns</literal>"],
    [TITLE, "text/csv", "title\r\nInns\r\n"],
    [TITLE, "text/tab-separated-values", '?title\n"Inns"\n'],
    ["ASK {}", "application/sparql-results+xml", "<boolean>true</boolean>"],
    ["CONSTRUCT { <urn:a> <urn:b> 'c' } {}", "application/n-triples", '<urn:a> <urn:b> "c" .'],
    ["CONSTRUCT { <urn:a> <urn:b> 'c' } {}", "application/ld+json", '"@id":"urn:a"'],
    ["DESCRIBE <api/shop/inns>", "application/rdf+xml", ">Inns<"],
    ["DESCRIBE <api/shop/inns>", "text/turtle", 'dct:title "Inns"'],
  ])("%s as %s", async (query, accept, part) => {
    const { headers, text } = await server.sparql(query, { accept: `image/png, ${accept};q=0.5, */*;q=0.1` });
    expect(headers["content-type"]).toBe(`${accept}; charset=utf-8`);
    expect(text).toContain(part);
  });

  test("a format parameter outranks Accept", async () => {
    expect((await server.get(`sparql?${encoded({ query: TITLE, format: "csv" })}`, "text/html")).text).toBe(
      "title\r\nInns\r\n",
    );
  });

  test("dataset parameters replace the query's own", async () => {
    const ask = async (query, parameters) =>
      (await server.get(`sparql?${encoded({ query, ...parameters })}`)).json().boolean;
    const themes = "urn:tagloom:graph:themes";
    expect(await ask("ASK FROM graph:concepts { ?api dcat:theme ?concept }", { "default-graph-uri": themes })).toBe(
      true,
    );
    expect(await ask("ASK { ?api dct:title ?title }", { "default-graph-uri": themes })).toBe(false);
    expect(await ask("ASK { GRAPH ?g { ?api dcat:theme ?concept } }", { "named-graph-uri": themes })).toBe(true);
    expect(await ask("ASK { GRAPH ?g { ?api dct:title ?title } }", { "named-graph-uri": themes })).toBe(false);
  });

  const post = (body, headers) => ({ method: "POST", body, headers });
  test.each([
    ["sparql?query=ASK{}&query=ASK{}", {}, 400],
    ["sparql?query=ASK{", {}, 400],
    ["sparql?query=CLEAR%20ALL", {}, 400],
    ["sparql?update=CLEAR%20ALL", {}, 403],
    ["sparql", post("update=CLEAR+ALL", FORM), 403],
    ["sparql", post("CLEAR ALL", { "content-type": "application/sparql-update" }), 403],
    ["sparql?query=ASK{}", { method: "PUT" }, 405],
    ["sparql?query=ASK{}", { headers: { accept: "text/turtle" } }, 406],
    ["sparql", post("ASK {}", { "content-type": "text/plain" }), 415],
    ["sparql", post("ASK {}", { "content-type": "application/sparql-query; charset=UTF-16" }), 415],
    ["sparql", post(Buffer.from([0xff]), { "content-type": "application/sparql-query" }), 400],
    ["sparql", post("", { ...FORM, "content-length": 5_000_000 }), 413],
    ["graph-store", {}, 400],
    ["graph-store?graph=urn:nothing", {}, 404],
    ["graph-store?default", { method: "DELETE" }, 405],
  ])("refusal %#: %s", async (path, options, status) => {
    expect((await server.send(path, options)).status).toBe(status);
  });

  test("the endpoint describes itself", async () => {
    const { text } = await server.get("sparql", "text/turtle");
    expect(objectsOf(text, "#endpoint")).toEqual([`${server.url}sparql`]);
    expect(objectsOf(text, "#name")).toContain("urn:tagloom:graph:catalogue:shop");
  });

  test("the graph store gives the triples that a query counts", async () => {
    const [all] = await server.column("SELECT (COUNT(*) AS ?all) { ?s ?p ?o }");
    expect(quadsOf((await server.get("graph-store?default")).text)).toHaveLength(Number(all));
    const themes = "graph-store?graph=urn:tagloom:graph:themes";
    expect(quadsOf((await server.get(themes, "application/n-triples")).text)).toHaveLength(10);
    expect((await server.get(themes, "application/ld+json")).json()).toHaveLength(6);
  });

  test("a stored IRI stands for the one that the server shows", async () => {
    const concepts =
      "SELECT ?concept { VALUES ?api { <http://localhost:4747/api/shop/till> } ?api dcat:theme ?concept }";
    expect(await server.column(concepts)).toEqual([`${server.url}concept/payments`]);
  });
});

test.each([
  [undefined, "first"],
  ["b/second, a/first", "second"],
  ["b/second;charset=utf-8;q=0.5, a/first;q=0.1", "second"],
  ["a/first;q=0.2, b/*;q=0.3", "second"],
  ["*/*, a/first;q=0", "second"],
  ["*/*, B/Second", "second"],
  ["c/third", undefined],
])("Accept: %s chooses %s", (accept, choice) => {
  expect(
    preferred(accept, [
      ["a/first", "first"],
      ["b/second", "second"],
    ]),
  ).toBe(choice);
});

describe("limits", () => {
  test("others are answered while a query runs away", async () => {
    const patient = await serve(project, { timeoutSeconds: 170 });
    await patient.column(TITLE);
    const runaway = patient.sparql(RUNAWAY).catch(() => {});
    await setTimeout(200);
    expect(await Promise.race([patient.column(TITLE), runaway])).toEqual(["Inns"]);
    await patient.close();
  });

  test("a runaway query is stopped with an error, and its worker comes back", async () => {
    const limited = await serve(project, { timeoutSeconds: 2 });
    const stopped = await limited.sparql(RUNAWAY);
    expect(stopped).toMatchObject({ status: 422, text: expect.stringContaining("time limit of 2 s") });
    expect(await limited.column(TITLE)).toEqual(["Inns"]);
  });

  test("a stored IRI is taken for the server's own, as a subject too", async () => {
    const stored = "<http://localhost:4747/api/shop/inns>";
    expect(await server.column(`SELECT ?title { ${stored} dct:title ?title }`)).toEqual(["Inns"]);
  });

  test("when slow queries fill every worker, the newest gives way", async () => {
    const jammed = await serve(project, { timeoutSeconds: 170 });
    const runaways = Array.from({ length: 4 }, () => jammed.sparql(RUNAWAY).catch(() => {}));
    expect(await Promise.race(runaways)).toMatchObject({ status: 503, headers: { "retry-after": "2" } });
    expect(await jammed.column(TITLE)).toEqual(["Inns"]);
    await jammed.close();
  });

  test("a result over the size limit is an error, not a short result", async () => {
    const limited = await serve(project, { maxResultMegabytes: 0.001 });
    expect(await limited.sparql("SELECT * { ?s ?p ?o }")).toMatchObject({
      status: 422,
      text: expect.stringContaining("1,000 bytes"),
    });
    expect(await limited.column(TITLE)).toEqual(["Inns"]);
  });

  test("a query nested too deeply is refused", async () => {
    const { status } = await server.sparql(`ASK { FILTER(${"!(".repeat(500)}true${")".repeat(500)}) }`);
    expect(status).toBe(422);
  });

  test("SERVICE reaches only the hosts that were allowed", async () => {
    const [allowed, other] = [await localEndpoint('<urn:a> <urn:b> "far" .'), await localEndpoint("")];
    const from = ({ endpoint }) => `SELECT ?value { SERVICE <${endpoint}> { <urn:a> <urn:b> ?value } }`;
    await expect(server.column(from(allowed))).rejects.toThrow(/allow/);
    expect(allowed.requests).toEqual([]);

    const federating = await serve(project, { allowedHosts: [allowed.host] });
    expect(await federating.column(from(allowed))).toEqual(["far"]);
    await expect(federating.column(from(other))).rejects.toThrow(/allow/);
    expect(other.requests).toEqual([]);
  });
});
