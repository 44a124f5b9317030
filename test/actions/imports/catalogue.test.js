import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importSources } from "../../../pipeline/actions/import.js";
import { identifyApis } from "../../../pipeline/actions/imports/identify-apis.js";
import { ListedApis } from "../../../pipeline/actions/imports/listed-apis.js";
import { select } from "../../../pipeline/actions/query.js";
import { readApis } from "../../../pipeline/graphs/apis.js";
import { workspace } from "../../support/project.js";

/** A project, and a function that imports rows into it and gives each API's IRI under its first tag. */
function importing() {
  const { project, write } = workspace();
  return async (rows, name = "apis.jsonl") => {
    const [report] = await importSources(project, [write(name, rows)]);
    const apis = await readApis(await project.read());
    return { report, apis, iris: Object.fromEntries(apis.map(({ tags, iri }) => [tags[0], iri])) };
  };
}

const roads = { name: "Maps", description: "Draws road maps for drivers", tags: ["roads"] };
const stars = { name: "Maps", description: "Charts the stars of the night sky", tags: ["stars"] };
const pay = { name: "Pay", description: "Takes cards", url: "https://example.org/pay", tags: ["pay"] };

describe("importing a source again", () => {
  test("follows ids through any edit, and reports the difference", async () => {
    const load = importing();
    const first = await load([
      { id: 1, ...roads },
      { id: 2, ...pay },
      { id: 3, ...stars },
    ]);
    const second = await load([
      { id: 4, ...pay, tags: ["new"] },
      { id: 3, ...stars },
      { id: 1, name: "Atlas", tags: ["roads"] },
    ]);
    expect(second.report).toMatchObject({ total: 3, added: 1, changed: 1, removed: 1 });
    expect(second.iris).toMatchObject({ roads: first.iris.roads, stars: first.iris.stars });
    expect(second.iris.new).not.toBe(first.iris.pay);
  });

  test.each([
    ["reordered", [pay, stars, roads]],
    [
      "reworded and reordered",
      [{ ...stars, description: "Charts the night sky" }, { ...roads, description: "Road maps" }, pay],
    ],
    ["renamed", [{ ...roads, name: "Atlas" }, stars, { ...pay, name: "Checkout", description: "New words" }]],
    ["moved", [roads, stars, { ...pay, url: "https://example.org/v2", description: "New words" }]],
    ["given ids", [roads, stars, pay].map((row, id) => ({ id, ...row }))],
  ])("keeps the IRIs of rows without an id that were %s", async (_edit, rows) => {
    const load = importing();
    const { iris } = await load([roads, stars, pay]);
    expect(new Set(Object.values(iris)).size).toBe(3);
    expect(await load(rows)).toMatchObject({ iris, report: { added: 0, removed: 0 } });
  });

  test("never hands an IRI to a namesake, and gives it back to an API that returns", async () => {
    const load = importing();
    const { iris } = await load([roads, pay]);
    const withNamesake = await load([stars, roads]);
    expect(withNamesake.iris.roads).toBe(iris.roads);
    expect((await load([stars, pay])).iris).toEqual({ stars: withNamesake.iris.stars, pay: iris.pay });
  });

  test("counts a change in a column that Tagloom does not use", async () => {
    const load = importing();
    await load([{ ...pay, owner: "a" }]);
    expect((await load([{ ...pay, owner: "b" }])).report.changed).toBe(1);
  });

  test("changes nothing when a record is broken", async () => {
    const { project, write } = workspace();
    await importSources(project, [write("apis.jsonl", [pay])]);
    await expect(importSources(project, [write("apis.jsonl", [roads, 7])])).rejects.toThrow("line 2");
    expect(await readApis(await project.read())).toMatchObject([pay]);
  });
});

describe("two sources", () => {
  test.each([
    ["a shared id", { id: "acme-pay", ...pay }, { id: "acme-pay", name: "Checkout" }, 1],
    ["a shared counter and name", { id: 7, ...pay }, { id: 7, name: "Pay API" }, 1],
    ["a shared counter alone", { id: 7, ...pay }, { id: 7, name: "Maps" }, 2],
    ["a shared name and URL", pay, pay, 2],
  ])("with %s", async (_case, first, second, count) => {
    const load = importing();
    await load([first], "first.jsonl");
    const { apis } = await load([{ ...second, tags: ["cards"] }], "second.jsonl");
    expect(apis).toHaveLength(count);
    expect(apis.flatMap(({ tags }) => tags)).toEqual(["pay", "cards"]);
  });

  test("in one folder keep APIs apart whose counters coincide", async () => {
    const { project, write, folder } = workspace();
    write("all/a.jsonl", [
      { id: 1, ...roads },
      { id: "acme-pay", ...pay },
    ]);
    write("all/b.jsonl", [
      { id: 1, ...pay },
      { id: "acme-pay", name: "Pay", tags: ["cards"] },
    ]);
    await importSources(project, [`${folder}/all`]);
    const apis = await readApis(await project.read());
    expect(apis.map(({ tags }) => tags)).toEqual([["roads"], ["pay", "cards"], ["pay"]]);
  });
});

describe("an API in RDF and in a table", () => {
  const iri = "https://example.org/pay";
  const files = {
    "a.ttl": `<${iri}> a <http://schema.org/WebAPI> ; <http://schema.org/identifier> "acme-pay" ;
      <http://schema.org/keywords> "cards" .`,
    "b.jsonl": [{ id: "acme-pay", ...pay }],
  };

  test.each([
    ["a.ttl", "b.jsonl"],
    ["b.jsonl", "a.ttl"],
  ])("is one, under the IRI that it got first (%s, %s)", async (first, second) => {
    const { project, write } = workspace();
    await importSources(project, [write(first, files[first])]);
    const [earliest] = await readApis(await project.read());
    for (const name of [second, first, second]) {
      await importSources(project, [write(name, files[name])]);
      expect(await readApis(await project.read())).toMatchObject([{ iri: earliest.iri, tags: ["cards", "pay"] }]);
    }
    expect(await select(project, `SELECT ?api { ?api a dcat:DataService ; owl:sameAs? <${iri}> }`)).toHaveLength(1);
  });

  test("is one in a folder", async () => {
    const { project, write, folder } = workspace();
    for (const [name, content] of Object.entries(files)) write(`all/${name}`, content);
    await importSources(project, [`${folder}/all`]);
    expect(await readApis(await project.read())).toMatchObject([{ iri, tags: ["cards", "pay"] }]);
  });
});

test("only a web address becomes a link", async () => {
  const urls = ["javascript:alert(1)", "/api/pay", "www.example.org", "https://example.org/{id}"];
  const { apis } = await importing()(urls.map((url) => ({ name: "A", url })));
  expect(apis.map(({ url }) => url)).toEqual([
    undefined,
    undefined,
    "https://www.example.org",
    "https://example.org/%7Bid%7D",
  ]);
});

test("any rows get distinct IRIs, which do not depend on their order", () => {
  const text = fc.constantFrom("a", "A", "b", "a b");
  const row = fc.record({ id: text, name: text, description: text }, { requiredKeys: ["description"] });
  const rows = fc.uniqueArray(row, { selector: ({ id, name, description }) => `${id}|${name}|${description}` });
  const identify = (records) =>
    identifyApis(records, { previous: [], others: new ListedApis() }, "https://example.org/api/");
  const property = fc.property(rows, (records) => {
    expect(new Set(identify(records)).size).toBe(records.length);
    expect(identify(records.toReversed()).toReversed()).toEqual(identify(records));
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
