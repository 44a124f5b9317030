import { afterAll, beforeAll, expect, it } from "vitest";
import { SparqlClient } from "../../pipeline/http/sparql-client.js";
import { runFederatedQuery } from "../../pipeline/store/federation.js";
import { MemoryGraph } from "../../pipeline/store/sparql/memory-graph.js";
import { parseQuery } from "../../pipeline/store/sparql/syntax.js";
import { startVirtuoso } from "../support/virtuoso.js";

const PREFIXES = "PREFIX : <http://example.org/> PREFIX dbo: <http://dbpedia.org/ontology/>\n";
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const graph = new MemoryGraph();
let virtuoso;

beforeAll(async () => {
  graph.store.load(PREFIXES + lines(450, (index) => `:topic${index} :link :resource${index * 5}.`), { format: "ttl" });
  virtuoso = await startVirtuoso({ maxRows: 150 });
  await virtuoso.load(
    PREFIXES + lines(2000, (index) => `:resource${index} dbo:abstract "Café ${index}"@en, "x"@de; :size ${index} .`),
  );
});
afterAll(() => virtuoso?.stop());

async function rows(query, options) {
  const json = await runFederatedQuery(graph, parseQuery(PREFIXES + query), {
    format: "json",
    ...options,
  });
  return JSON.parse(json).results.bindings;
}

it("matches every key of OPTIONAL { SERVICE }, though the pattern and a full batch are past the row cap", async () => {
  const found = await rows(`SELECT * { ?topic :link ?resource OPTIONAL { SERVICE <${virtuoso.endpoint}> {
    ?resource dbo:abstract ?abstract; :size ?size FILTER(lang(?abstract) = "en") } } } ORDER BY DESC(?size)`);
  expect(found).toHaveLength(450);
  expect(found.filter((row) => row.abstract)).toHaveLength(400);
  expect(found[0]).toMatchObject({
    abstract: { value: "Café 1995", "xml:lang": "en" },
    size: { value: "1995", datatype: "http://www.w3.org/2001/XMLSchema#integer" },
  });
});

it("takes Virtuoso's row cap for an error", async () => {
  const pattern = "?resource dbo:abstract ?abstract";
  const capped = "it stops at 150 rows";
  await expect(rows(`SELECT * { SERVICE <${virtuoso.endpoint}> { ${pattern} } }`)).rejects.toThrow(capped);
  await expect(rows(`SELECT * { ${pattern} }`, { sources: [virtuoso.endpoint] })).rejects.toThrow(capped);
  await expect(new SparqlClient(virtuoso.endpoint).select(`${PREFIXES} SELECT * { ${pattern} }`)).rejects.toThrow(
    capped,
  );
});

it("joins the store with Virtuoso as an extra source", async () => {
  const query = 'SELECT ?abstract { :topic3 :link ?r. ?r dbo:abstract ?abstract FILTER(lang(?abstract) = "en") }';
  expect(await rows(query, { sources: [virtuoso.endpoint] })).toMatchObject([{ abstract: { value: "Café 15" } }]);
});

it("passes on Virtuoso's complaint about a query", async () => {
  await expect(new SparqlClient(virtuoso.endpoint).select("SELECT")).rejects.toThrow(/HTTP 400: Virtuoso 37000/);
});
