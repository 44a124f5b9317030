import { describe, expect, it } from "vitest";
import { runFederatedQuery } from "../../pipeline/store/federation.js";
import { MemoryGraph } from "../../pipeline/store/sparql/memory-graph.js";
import { parseQuery } from "../../pipeline/store/sparql/syntax.js";
import { localEndpoint, localServer } from "../support/local-server.js";

const PREFIX = "PREFIX : <http://example.org/>\n";
const JSON_RESULTS = "application/sparql-results+json";
const range = (count) => Array.from({ length: count }, (_, index) => index);
const LOCAL = `${PREFIX} :t1 :link :r1; :name "one". :t2 :link :r2; :name "two". :t3 :link :unknown; :name "three".
  :t4 :name "four". :t5 :link []; :name "five".`;
const REMOTE = `${PREFIX} ${range(50)
  .map((index) => `:r${index} :about "about ${index}"@en.`)
  .join("\n")}
  :r1 :size 3; :part [ :size 1 ], :r2. :r2 :size 12.`;

function graphOf(turtle) {
  const graph = new MemoryGraph();
  graph.store.load(turtle, { format: "text/turtle" });
  return graph;
}

function sortedRows(json) {
  const show = (term) => (term.type === "bnode" ? "_" : [term.value, term.datatype, term["xml:lang"]].join(" ").trim());
  return JSON.parse(json)
    .results.bindings.map(
      (row) =>
        `${Object.entries(row)
          .map(([name, term]) => `${name}=${show(term)}`)
          .sort()}`,
    )
    .sort();
}

async function ask(query, options = {}) {
  const all = { format: "json", retryDelayMs: 1, ...options };
  return sortedRows(await runFederatedQuery(graphOf(LOCAL), parseQuery(PREFIX + query), all));
}

/** The independent answer: the same query in one store, with the remote triples in a named graph. */
function reference(query) {
  const { store } = graphOf(LOCAL);
  store.load(`${PREFIX} :remote { ${REMOTE.replace(PREFIX, "")} }`, { format: "application/trig" });
  return sortedRows(store.query(PREFIX + query.replaceAll("REMOTE", "GRAPH :remote"), { results_format: "json" }));
}

describe("SERVICE", () => {
  it.each([
    "SELECT * { ?t :link ?r REMOTE { ?r :about ?a } }",
    "SELECT * { REMOTE { ?r :about ?a } ?t :link ?r }",
    "SELECT * { ?t :link ?r OPTIONAL { REMOTE { ?r :about ?a } } }",
    "SELECT * { ?t :name ?n OPTIONAL { ?t :link ?r REMOTE { ?r :about ?a } } }",
    "SELECT * { ?t :name ?n OPTIONAL { ?t :link ?r } OPTIONAL { REMOTE { ?r :size ?s } } }",
    "SELECT * { ?t :link ?r MINUS { REMOTE { ?r :about ?a } } }",
    "SELECT * { ?t :link ?r FILTER NOT EXISTS { REMOTE { ?r :about ?a } } }",
    "SELECT * { ?t :link ?r { REMOTE { ?r :about ?a } } UNION { REMOTE { ?r :size ?s } } }",
    "SELECT * { ?t :link ?r REMOTE { ?r :about ?a OPTIONAL { ?r :size ?s FILTER(?s > 5) } } }",
    "SELECT * { ?t :link ?r REMOTE { ?r :part ?p } REMOTE { ?r :size ?s } BIND(isBlank(?p) AS ?blank) }",
    "SELECT * { ?t :link ?r { ?t :name ?n OPTIONAL { REMOTE { ?r :size ?s } } } }",
    "SELECT (SUM(?s) AS ?sum) { { SELECT ?s { ?t :link ?r REMOTE { ?r :size ?s } } } }",
    "SELECT * { ?t :link ?r REMOTE { SELECT ?r (COUNT(*) AS ?parts) { ?r :part ?p } GROUP BY ?r } }",
    "SELECT * { ?t :link ?r OPTIONAL { REMOTE { ?r :nothing ?a } } }",
    "SELECT * { ?t :link ?r REMOTE { :r1 :size 3 } }",
    "SELECT * { REMOTE { ?r :about ?a } } VALUES ?r { :r7 }",
  ])("agrees with one store, under a row cap: %s", async (query) => {
    const { endpoint } = await localEndpoint(REMOTE, { maxRows: 10 });
    expect(await ask(query.replaceAll("REMOTE", `SERVICE <${endpoint}>`))).toEqual(reference(query));
  });

  it("sends one request, with only the values that pass the query's filters", async () => {
    const { endpoint, requests } = await localEndpoint(REMOTE);
    await ask(`SELECT * { ?t :link ?r; :name ?n SERVICE <${endpoint}> { ?r :about ?a } FILTER(?n = "two") }`);
    expect(requests).toHaveLength(1);
    expect(requests[0].query).toContain("r2>");
    expect(requests[0].query).not.toMatch(/r1>|two/);
  });

  it("takes the endpoint from a variable, and refuses one without a value", async () => {
    const { endpoint } = await localEndpoint(REMOTE);
    const pattern = ":t1 :link ?r SERVICE ?endpoint { ?r :about ?a }";
    expect(await ask(`SELECT ?a { VALUES ?endpoint { <${endpoint}> } ${pattern} }`)).toEqual(["a=about 1  en"]);
    const nested = "OPTIONAL { :t1 :link ?r OPTIONAL { SERVICE ?endpoint { ?r :about ?a } } }";
    expect(await ask(`SELECT ?a { VALUES ?endpoint { <${endpoint}> } ${nested} }`)).toEqual(["a=about 1  en"]);
    await expect(ask(`SELECT ?a { ${pattern} }`)).rejects.toThrow("SERVICE ?endpoint has no value");
  });

  it("fails on a truncated answer", async () => {
    const { endpoint } = await localEndpoint(REMOTE, { maxRows: 10 });
    const query = `SELECT * { ?t :name ?n OPTIONAL { SERVICE <${endpoint}> { ?r :about ?a } } }`;
    await expect(ask(query)).rejects.toThrow("it stops at 10 rows");
  });

  it.each([
    [JSON_RESULTS, '{"head":{"vars":["a"]},"results":{"bindings":[{"a":{"type":"literal","value":"x"}}', /breaks off/],
    ["application/sparql-results+xml", '<sparql><head><variable name="a"/></head><results>', /breaks off/],
    ["text/html", "<p>Down for maintenance</p>", /failed at/],
    [
      JSON_RESULTS,
      '{"head":{"vars":["a"]},"results":{"bindings":[{"a":{"type":"uri","value":"a:> }"}}]}}',
      /not an IRI/,
    ],
  ])("fails on a bad reply in %s", async (type, body, message) => {
    const { endpoint } = await localServer((response) => response.writeHead(200, { "content-type": type }).end(body));
    await expect(ask(`SELECT * { SERVICE <${endpoint}> { :r1 :about ?a } }`)).rejects.toThrow(message);
  });

  it("goes on without a SILENT service that fails", async () => {
    const { endpoint } = await localServer((response) => response.writeHead(500).end("broken"));
    expect(await ask(`SELECT ?n ?a { :t1 :link ?r; :name ?n SERVICE SILENT <${endpoint}> { ?r :about ?a } }`)).toEqual([
      "n=one",
    ]);
  });

  it("contacts no host outside the allow-list, even by redirect or in silence", async () => {
    const other = await localEndpoint(REMOTE);
    const mover = await localServer((response) => response.writeHead(307, { location: other.endpoint }).end());
    const query = (endpoint) => `SELECT * { SERVICE SILENT <${endpoint}> { :r1 :size ?s } }`;
    await expect(ask(query(other.endpoint), { allowedHosts: [] })).rejects.toThrow("not among the hosts allowed");
    await expect(ask(query(mover.endpoint))).rejects.toThrow("redirects to");
    expect(other.requests).toEqual([]);
    expect(await ask(query(mover.endpoint), { allowedHosts: [mover.host, other.host] })).toHaveLength(1);
  });
});

describe("extra sources", () => {
  const query = "SELECT ?n ?s { ?t :link ?r; :name ?n. ?r :size ?s }";

  it("join an RDF document or an endpoint with the store", async () => {
    const document = await localServer((response) =>
      response.writeHead(200, { "content-type": "text/turtle" }).end(REMOTE),
    );
    const expected = reference(query.replace("?r :size ?s", "REMOTE { ?r :size ?s }"));
    expect(expected).toHaveLength(2);
    expect(await ask(query, { sources: [`${document.origin}/sizes.ttl`] })).toEqual(expected);
    expect(await ask(query, { sources: [(await localEndpoint(REMOTE)).endpoint] })).toEqual(expected);
  });

  it.each([
    "SELECT (COUNT(?o) AS ?n) { ?t :name ?name OPTIONAL { ?t :owner ?o } }",
    "SELECT (COUNT(DISTINCT ?s) AS ?n) (MAX(?s) AS ?most) { ?t :link ?r OPTIONAL { ?r :size ?s } }",
    "SELECT ?name ?n { ?t :name ?name { SELECT ?t (COUNT(?s) AS ?n) { ?t :link ?r OPTIONAL { ?r :size ?s } } GROUP BY ?t } }",
    "SELECT (COUNT(*) AS ?n) { ?t :owner ?o }",
    "SELECT ?name { ?t :name ?name MINUS { ?t :owner ?o } }",
    "SELECT ?name { ?t :name ?name FILTER NOT EXISTS { ?t :owner ?o } }",
    "SELECT ?t { :t1 :owner* ?t }",
  ])("answer as one store with all the triples would: %s", async (text) => {
    const expected = sortedRows(graphOf(LOCAL + REMOTE).store.query(PREFIX + text, { results_format: "json" }));
    expect(expected).not.toEqual([]);
    expect(await ask(text, { sources: [(await localEndpoint(REMOTE)).endpoint] })).toEqual(expected);
  });

  it.each([
    ["SELECT ?t ?n ?none { ?t :name ?n } ORDER BY DESC(?n)", "csv"],
    ["SELECT ?n { :nothing :name ?n }", "tsv"],
    ["ASK { :t1 :name ?n }", "xml"],
    ["ASK { :nothing :name ?n }", "csv"],
    ['CONSTRUCT { :t1 :says "😀"@en } { }', "nt"],
    ["CONSTRUCT WHERE { :t1 :name ?n }", "nt"],
  ])("write the answer to %s in %s as the store does", async (text, format) => {
    const { origin } = await localServer((response) =>
      response.writeHead(200, { "content-type": "text/turtle" }).end(REMOTE),
    );
    const [graph, parsed] = [graphOf(LOCAL), parseQuery(PREFIX + text)];
    const answer = await runFederatedQuery(graph, parsed, { format, sources: [origin] });
    expect(answer.trimEnd()).toBe(graph.query(parsed, format).trimEnd());
  });

  it("fail when an endpoint truncates, or a document is missing", async () => {
    const { endpoint } = await localEndpoint(REMOTE, { maxRows: 10 });
    await expect(ask("SELECT * { ?r :about ?a }", { sources: [endpoint] })).rejects.toThrow("stops at 10 rows");
    const { origin } = await localServer((response) => response.writeHead(404).end());
    await expect(ask(query, { sources: [`${origin}/gone.ttl`] })).rejects.toThrow("404");
  });
});
