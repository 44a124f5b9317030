// Runs the W3C SPARQL query suites through Tagloom's query path:
//   npm run test:w3c -- ARCHIVE_OR_FOLDER [TEXT]
// The archive holds the `sparql` folder of w3c/rdf-tests. With TEXT, only the tests so named run, and show how they differ.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Parser } from "n3";
import { givesTriples, query } from "#pipeline/actions/query.js";
import { parseWithOxigraph } from "#pipeline/catalogue/syntax/oxigraph-quads.js";
import { configure, openProject, TagloomError } from "#pipeline/index.js";
import { GraphWriter } from "#pipeline/rdf/graph-writer.js";
import { shortHash } from "#pipeline/rdf/iris.js";
import { triplesOf } from "#pipeline/rdf/rdfjs.js";
import { resourcesOf, triplesIn } from "#pipeline/rdf/triple.js";
import { GRAPH_NAMESPACE, RDF_TYPE, rdf } from "#pipeline/rdf/vocabulary.js";
import { parseQuery } from "#pipeline/store/sparql/syntax.js";
import { difference, resultsOfGraph, resultsOfResultSet, resultsOfXml } from "./answers.js";
import { LEFT } from "./left.js";

const mf = (name) => `http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#${name}`;
const qt = (name) => `http://www.w3.org/2001/sw/DataAccess/tests/test-query#${name}`;

/** A file's IRI is that of a project's graph, so that a query can name it. */
const ROOT = `${GRAPH_NAMESPACE}w3c:/`;

const [given, wantedName] = process.argv.slice(2);
if (!given) throw new Error("Usage: npm run test:w3c -- ARCHIVE_OR_FOLDER [TEXT]");
const scratch = mkdtempSync(join(tmpdir(), "tagloom-w3c-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const folder = statSync(given).isDirectory() ? given : scratch;
if (folder === scratch) execFileSync("tar", ["-xf", given, "-C", scratch]);

const textOf = (iri) => readFileSync(join(folder, iri.slice(ROOT.length)), "utf8");

function triplesAt(iri) {
  const quads = iri.endsWith(".rdf")
    ? parseWithOxigraph([textOf(iri)], "application/rdf+xml", iri)
    : new Parser({ baseIRI: iri }).parse(textOf(iri));
  return triplesOf(quads, shortHash(iri), iri);
}

function* testsOf(manifest) {
  const resources = resourcesOf(triplesAt(manifest));
  const head = [...resources.values()].find((resource) => resource.value(mf("entries")));
  for (let cell = resources.get(head?.value(mf("entries"))); cell; cell = resources.get(cell.value(rdf("rest")))) {
    const test = resources.get(cell.value(rdf("first")));
    const [, suite, group] = /(sparql1[01])\/([^/]+)\/manifest/.exec(manifest);
    const name = `${suite}/${group}/${test.iri.split("#").at(-1)}`;
    yield { name, suite, test, type: test.value(RDF_TYPE), action: resources.get(test.value(mf("action"))) };
  }
}

function wantedResults(iri, parsed) {
  if (iri.endsWith(".srx")) return resultsOfXml(textOf(iri));
  if (iri.endsWith(".srj")) return JSON.parse(textOf(iri));
  return (givesTriples(parsed) ? resultsOfGraph : resultsOfResultSet)(triplesAt(iri));
}

const project = openProject(join(scratch, "project"), { references: false });
await configure(project, {});
const empty = await project.read();

async function evaluationFault({ test, action }) {
  const file = action.value(qt("query"));
  const parsed = parseQuery(textOf(file), file, file);
  const [defaultGraphs, namedGraphs] = parsed.from
    ? [parsed.from.default, parsed.from.named].map((terms) => terms.map(({ value }) => value))
    : [action.values(qt("data")), action.values(qt("graphData"))];
  const graphOf = (iri) => [new GraphWriter(iri.slice(GRAPH_NAMESPACE.length)).addAll(triplesAt(iri)), "named"];
  const graphs = empty.variant({ put: [...defaultGraphs, ...namedGraphs].map(graphOf) });
  const format = givesTriples(parsed) ? "nt" : "json";
  const { body } = await query(graphs, parsed, { format, dataset: { defaultGraphs, namedGraphs } });
  return difference(
    format === "nt" ? resultsOfGraph(triplesIn(body)) : JSON.parse(body),
    wantedResults(test.value(mf("result")), parsed),
    { isOrdered: format === "json" && parsed.order, isLax: test.value(mf("resultCardinality")) },
  );
}

async function faultOf(entry) {
  const mustRefuse = entry.type.includes("Negative");
  try {
    if (entry.type === mf("QueryEvaluationTest")) return await evaluationFault(entry);
    const file = entry.test.value(mf("action"));
    const parsed = parseQuery(textOf(file), file, file);
    // Some rules of the grammar are the engine's to check.
    if (mustRefuse) await query(empty, parsed);
    return mustRefuse ? "accepted" : undefined;
  } catch (error) {
    if (error instanceof TagloomError) return mustRefuse ? undefined : `refused: ${error.message}`;
    return `crashed: ${error.stack}`;
  }
}

const manifests = readdirSync(folder, { recursive: true }).filter((file) =>
  /sparql1[01]\/[^/]+\/manifest\.ttl$/.test(file),
);
const totals = {};
for (const entry of manifests.sort().flatMap((file) => [...testsOf(ROOT + file)])) {
  if (!/(QueryEvaluation|tiveSyntax)Test(11)?$/.test(entry.type) || /\/service\//.test(entry.name)) continue;
  if (!entry.name.includes(wantedName ?? "")) continue;
  const fault = await faultOf(entry);
  const part = `${entry.suite} ${entry.type.includes("Syntax") ? "syntax" : "evaluation"}`;
  totals[part] ??= { passed: 0, of: 0 };
  totals[part].of++;
  if (!fault) totals[part].passed++;
  else
    console.log(`${entry.name}: ${wantedName ? fault : (LEFT[entry.name] ?? `UNEXPECTED: ${fault.split("\n")[0]}`)}`);
  if (fault && !LEFT[entry.name]) process.exitCode = 1;
}
console.table(totals);
