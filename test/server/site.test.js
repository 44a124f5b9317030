import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { publicView } from "../../pipeline/actions/public-view.js";
import { select } from "../../pipeline/actions/query.js";
import { run } from "../../pipeline/actions/run.js";
import { configure } from "../../pipeline/actions/settings.js";
import { packageFile } from "../../pipeline/package-files.js";
import { publish } from "../../pipeline/server/publish/publish.js";
import { workspace } from "../support/project.js";
import { linksOf, serve } from "./support.js";

const BASE = "https://example.org/apis/";

let project;
let out;
const fileAt = (address) => join(out, address.slice(BASE.length), address.endsWith("/") ? "index.html" : "");
const pageOf = (iri) => parseHTML(readFileSync(fileAt(`${iri.replace(/^.*?:4747\//, BASE)}/`), "utf8")).document;
const pairs = async (graphs, predicate) =>
  (await select(graphs, `SELECT ?s ?o { ?s a skos:Concept ; ${predicate} ?o } ORDER BY ?s ?o`)).map(({ s, o }) => [
    s,
    o,
  ]);

let acceptedEdge;
let acceptedLink;

beforeAll(async () => {
  const space = workspace();
  ({ project } = space);
  await run(project, { inputs: [packageFile("examples/public-apis.csv")] });
  [[acceptedEdge], [acceptedLink]] = [await pairs(project, "skos:broader"), await pairs(project, "skos:closeMatch")];
  await decide(project, [
    { type: "is-a", child: acceptedEdge[0], parent: acceptedEdge[1], verdict: "accept" },
    { type: "link", concept: acceptedLink[0], target: acceptedLink[1], verdict: "accept" },
  ]);
  out = join(space.folder, "site");
  await publish(project, { base: BASE, out });
});

test("no page has a broken link within the site", () => {
  const pages = readdirSync(out, { recursive: true }).filter((path) => path.endsWith(".html"));
  const links = new Set(pages.flatMap((path) => linksOf(readFileSync(join(out, path), "utf8"), BASE + path)));
  const inner = [...links].filter((link) => link.startsWith("https://example.org/"));
  expect(inner).toContain(`${BASE}dumps/all.ttl`);
  expect(inner.filter((link) => !link.startsWith(BASE) || !existsSync(fileAt(link)))).toEqual([]);
});

test("a guess is marked in the public RDF and on its pages, and what a person accepted is not", async () => {
  const view = await publicView(project);
  const [edges, links] = [await pairs(view, "tl:unreviewedBroader"), await pairs(view, "tl:unreviewedMatch")];
  expect([acceptedEdge, ...edges]).toEqual(await pairs(view, "skos:broader"));
  expect([acceptedLink, ...links]).toEqual(await pairs(view, "skos:closeMatch"));
  const marksUnder = (title, [iri]) =>
    [...pageOf(iri).querySelectorAll("section")]
      .find((section) => section.querySelector("h2").textContent === title)
      .querySelectorAll(".guess").length;
  expect([marksUnder("Broader", edges[0]), marksUnder("Broader", acceptedEdge)]).toEqual([1, 0]);
  expect([marksUnder("Elsewhere", links.at(-1)), marksUnder("Elsewhere", acceptedLink)]).toEqual([1, 0]);
});

test("a concept's relatives come before its APIs", () => {
  const titles = [...pageOf(acceptedEdge[1]).querySelectorAll("h2")].map(({ textContent }) => textContent);
  expect(titles).toContain("Narrower");
  expect(titles.at(-1)).toMatch(/APIs in this branch/);
});

test("a server's search has further pages", async () => {
  const server = await serve(project, { public: true });
  const { total, results } = (await server.get("v1/search?q=data+search+get&top=100")).json();
  expect(total).toBeGreaterThan(50);
  const first = parseHTML((await server.get("search?q=data+search+get")).text).document;
  const second = parseHTML((await server.get(`search${first.querySelector(".pager a").href}`)).text).document;
  const names = [first, second].flatMap((page) => [...page.querySelectorAll(".cards a")].map((a) => a.textContent));
  expect(names).toEqual(results.map(({ name }) => name));
});

test("with --publish reviewed, the public gets only what a person accepted", async () => {
  await configure(project, { publish: "reviewed" });
  const view = await publicView(project);
  expect(await pairs(view, "skos:broader")).toEqual([acceptedEdge]);
  expect(await pairs(view, "skos:closeMatch")).toEqual([acceptedLink]);
  const guesses = 'SELECT * { { ?s tl:groupedUnder|tl:unreviewedMatch ?o } UNION { ?s tl:status "machine-made" } }';
  expect(await select(view, guesses)).toEqual([]);
  expect((await pairs(project, "skos:broader")).length).toBeGreaterThan(1);
  // Nor does a topic put tags together by their likeness.
  const joined = "SELECT * { ?tag tl:highestAncestor ?top FILTER NOT EXISTS { ?tag skos:broader* ?top } }";
  expect(await select(view, joined)).toEqual([]);
  expect((await select(view, "SELECT * { ?topic a tl:MergedTopic }")).length).toBeGreaterThan(10);
});
