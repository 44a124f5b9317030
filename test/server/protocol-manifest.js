// Runs the W3C SPARQL 1.1 Protocol tests against the built server: node test/server/protocol-manifest.js MANIFEST.ttl
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Parser, Store } from "n3";
import { GraphWriter } from "../../dist/rdf/graph-writer.js";
import { triplesOf } from "../../dist/rdf/rdfjs.js";
import { GRAPH_NAMESPACE } from "../../dist/rdf/vocabulary.js";
import { startServer } from "../../dist/server/server.js";
import { openProject } from "../../dist/store/project.js";

const MEDIA_TYPES = {
  boolean: /^application\/sparql-results\+/,
  tabular: /^(application\/sparql-results\+|text\/csv|text\/tab-separated-values)/,
  RDF: /^(text\/turtle|application\/rdf\+xml|application\/n-triples)/,
};

/** A project's graphs have names of one form, so the tests' host gives way to it. */
function readRenamed(url) {
  const [from, to] = ["http://kasei.us/2009/09/sparql/data/", `${GRAPH_NAMESPACE}fixture:`];
  const text = readFileSync(fileURLToPath(url), "utf8").replaceAll(from, to);
  return new Parser({ baseIRI: url }).parse(text.replaceAll(encodeURIComponent(from), encodeURIComponent(to)));
}

const manifest = new Store(readRenamed(pathToFileURL(process.argv[2]).href));
const lists = manifest.extractLists();
const all = (node, name) =>
  manifest
    .getQuads(node)
    .flatMap(({ predicate, object }) =>
      predicate.value.endsWith(`#${name}`) ? (lists[object.value] ?? [object]) : [],
    );
const one = (node, name) => node && all(node, name)[0];

function loadFixtures(project) {
  const files = new Map(all(null, "graphData").map((data) => [one(data, "label").value, one(data, "graph").value]));
  const load = async (draft) => {
    for (const [iri, file] of files) {
      const graph = new GraphWriter(iri.slice(GRAPH_NAMESPACE.length));
      await draft.put(graph.addAll(triplesOf(readRenamed(file), "", file)), "named");
    }
  };
  return project.change(load, { creates: true });
}

async function passes(request, url) {
  const [body, expected] = [one(request, "body"), one(request, "resp")];
  const encoding = one(body, "characterEncoding")?.value === "UTF-16" ? "utf16le" : "utf8";
  const response = await fetch(new URL(one(request, "absolutePath").value, url), {
    method: one(request, "methodName").value,
    headers: all(request, "headers").map((header) => [one(header, "fieldName").value, one(header, "fieldValue").value]),
    body: body && Buffer.from(one(body, "chars").value, encoding),
  });
  const [format, answer] = [one(expected, "expectedFormat"), one(expected, "expectedBoolean")];
  return (
    all(expected, "expectedStatus").some(({ value }) => value.endsWith(`${Math.floor(response.status / 100)}xx`)) &&
    (!format || MEDIA_TYPES[format.value].test(response.headers.get("content-type"))) &&
    (!answer || `${(await response.json()).boolean}` === answer.value)
  );
}

const folder = mkdtempSync(join(tmpdir(), "tagloom-"));
const project = openProject(folder);
await loadFixtures(project);
const server = await startServer(project, { port: 0 });
const tests = all(null, "entries").map((entry) => ({ entry, name: entry.value.split("#")[1] }));
const queryTests = tests.filter(({ name }) => !name.includes("update"));
let passed = 0;
for (const { entry, name } of queryTests) {
  const results = await Promise.all(
    all(one(entry, "action"), "requests").map((request) => passes(request, server.url)),
  );
  if (results.length && results.every(Boolean)) passed++;
  else console.log(`Failed: ${name}`);
}
await server.close();
rmSync(folder, { recursive: true });
console.log(
  `${passed} of ${queryTests.length} query tests pass. The ${tests.length - queryTests.length} update tests do not apply.`,
);
process.exitCode = passed === queryTests.length ? 0 : 1;
