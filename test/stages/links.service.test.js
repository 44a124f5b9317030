import { afterAll, beforeAll, expect, it } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import { link } from "../../pipeline/actions/link.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { bestLinks, CATALOGUE, MEANINGS, page, resource, WORLD } from "../support/dbpedia.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { startVirtuoso } from "../support/virtuoso.js";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const categories = range(8).map((index) => `Group ${index}`);
let virtuoso;

beforeAll(async () => {
  virtuoso = await startVirtuoso();
  const fillers = range(85_000).map((index) => page(`Subject number ${index}`, index % 100 ? {} : { categories }));
  const subjects = ["Travel", "Finance"].map((title) =>
    page(title, { about: `All about ${title}.`, categories: ["Life"] }),
  );
  await virtuoso.load(WORLD + subjects.join("") + fillers.join(""));
});
afterAll(() => virtuoso?.stop());

it("follows Virtuoso's redirects and disambiguation pages to the same senses as a dump", async () => {
  const { project, write } = workspace({ references: false });
  await importSources(project, [write("apis.jsonl", CATALOGUE)]);
  await link(project, { endpoint: virtuoso.endpoint });
  expect(bestLinks(await taxonomy(project))).toEqual(MEANINGS);
});

it("links 500 concepts against 85,000 labels in under 20 requests", async () => {
  const { project, write } = workspace({ references: false });
  const concept = (index) =>
    `<urn:x:${index}> skos:prefLabel "subject-number-${index * 100}"; skos:altLabel "theme ${index}", "things ${index}" .`;
  const ontology = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n${range(500).map(concept).join("\n")}`;
  await importSources(project, [write("concepts.ttl", ontology)], { as: "ontology" });
  let requests = 0;
  const counted = (...request) => {
    requests++;
    return fetch(...request);
  };
  const { links } = await link(project, { endpoint: virtuoso.endpoint, fetch: counted });
  expect(links.map(({ target }) => target).sort()).toEqual(
    range(500)
      .map((index) => resource(`Subject number ${index * 100}`))
      .sort(),
  );
  expect(requests).toBeLessThan(20);
});

it("runs the saved federated queries", async () => {
  const { cli, json } = workspace();
  await cli("run", EXAMPLE_CATALOGUE);
  const rowsOf = async (name) => (await json("query", name, "--endpoint", virtuoso.endpoint)).results.bindings;
  const abstracts = await rowsOf("topic-abstracts");
  expect(abstracts.find(({ topic }) => topic.value === "Travel").about.value).toBe("All about Travel.");
  expect(abstracts.some(({ about }) => !about)).toBe(true);
  expect(await rowsOf("shared-categories")).toMatchObject([
    { category: { value: resource("Category:Life") }, count: { value: "2" } },
  ]);
  expect((await cli("query", "topic-abstracts")).stderr).toContain("--endpoint URL");
});
