import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { exportRdf } from "../../pipeline/actions/export.js";
import { exportCatalogue } from "../../pipeline/actions/export-catalogue.js";
import { importSources } from "../../pipeline/actions/import.js";
import { readApis } from "../../pipeline/graphs/apis.js";
import { workspace } from "../support/project.js";

const portal = `Owner,2024,ID,Name,Description,Tags
=1+1,-5,007,Maps,<b>Draws</b> maps,Maps; geo
@team,+44 20,008,Atlas,"Has ""maps"", too",maps; Maps; wrong
,,009,Globe,Spins,Maps
`;

async function projectWith(files, rulings = []) {
  const { project, write } = workspace();
  await importSources(
    project,
    Object.entries(files).map(([name, content]) => write(name, content)),
  );
  if (rulings.length > 0) await decide(project, rulings);
  return project;
}

const tagging = (verdict, api, concept) => ({ type: "tag", verdict, api, concept });
const rulings = [tagging("reject", "008", "wrong"), tagging("accept", "009", "geo")];

test("a table comes back with cleaned tags, its other cells intact and formulas as text", async () => {
  const csv = await exportCatalogue(await projectWith({ "portal.csv": portal }, rulings));
  expect(parse(csv)).toEqual([
    ["Owner", "2024", "ID", "Name", "Description", "Tags", "file"],
    ["'=1+1", "-5", "007", "Maps", "<b>Draws</b> maps", "Maps; geo", "portal.csv"],
    ["'@team", "'+44 20", "008", "Atlas", 'Has "maps", too', "Maps", "portal.csv"],
    ["", "", "009", "Globe", "Spins", "Maps; geo", "portal.csv"],
  ]);
  const again = await projectWith({ "portal.csv": csv });
  expect(await exportCatalogue(again)).toBe(csv);
  expect(JSON.parse(await exportCatalogue(again, { format: "json" }))[0]).toMatchObject({
    Owner: "=1+1",
    Tags: ["Maps", "geo"],
  });
});

test("nested records keep their shape", async () => {
  const row = (id, category, tags) => ({ id, attributes: { name: `API ${id}`, category, tags }, price: { eur: 1.5 } });
  const rows = [row(1, "Geo", [{ id: 4, name: "Geo" }]), row(2, "geo", [{ id: 5, name: "maps" }])];
  const project = await projectWith({ "apis.jsonl": rows }, [tagging("accept", "1", "maps")]);
  expect(JSON.parse(await exportCatalogue(project, { format: "json" }))).toMatchObject([
    row(1, "Geo", [{ id: 4, name: "Geo" }, { name: "maps" }]),
    row(2, "Geo", [{ id: 5, name: "maps" }]),
  ]);
});

test("an untagged table gains a column, and a tag with a comma reads back whole", async () => {
  const files = { "apis.csv": "name,description\nA,one\nB,two\n" };
  const rulings = [tagging("accept", "A", "Food, drink"), tagging("accept", "B", "x"), tagging("accept", "B", "y")];
  const csv = await exportCatalogue(await projectWith(files, rulings));
  const apis = await readApis(await (await projectWith({ "apis.csv": csv })).read());
  expect(apis.map(({ tags }) => tags)).toEqual([["Food, drink"], ["x", "y"]]);
});

test("several sources are exported together or one at a time", async () => {
  const specification = JSON.stringify({
    openapi: "3.0.0",
    info: { title: "Pets", "x-api-id": "pets", "x-tags": ["maps"] },
  });
  const project = await projectWith({ "portal.csv": portal, "pets.json": specification });
  const rows = parse(await exportCatalogue(project), { columns: true });
  expect(rows.map(({ source }) => source)).toEqual(["pets", "portal", "portal", "portal"]);
  expect(await exportCatalogue(project, { source: "pets" })).toMatch(
    /^id,name,description,tags,url,file\npets,Pets,,[Mm]aps,,pets.json\n$/,
  );
  await expect(exportCatalogue(project, { source: "other" })).rejects.toThrow("pets, portal");
});

test.each([
  [
    "other column names",
    'Key,Title,Summary,Category,Team\n1,Rain,Tells of rain,"Sky, air",blue\n',
    { id: "Key", tags: "Category" },
  ],
  ["the same ids", 'id,name,description,tags,Team\n1,Rain,Tells of rain,"Sky, air",blue\n', {}],
  ["a source column", 'id,name,description,tags,source,Team\n1,Rain,Tells of rain,"Sky, air",web,blue\n', {}],
])("two sources with %s import again whole", async (_case, text, fields) => {
  const { project, write } = workspace();
  await importSources(project, [write("a.csv", "id,name,description,tags,source\n1,Maps,Draws maps,geo;roads,web\n")]);
  await importSources(project, [write("b.csv", text)], { fields, tagSeparator: "" });
  for (const format of ["csv", "json", "jsonl"]) {
    const exported = await exportCatalogue(project, { format });
    expect(exported).toContain("blue");
    expect(await readApis(await (await projectWith({ [`all.${format}`]: exported })).read())).toMatchObject([
      { id: "1", name: "Maps", description: "Draws maps", tags: ["geo", "roads"] },
      { id: "1", name: "Rain", description: "Tells of rain", tags: ["Sky, air"] },
    ]);
  }
});

test.each(["ttl", "trig", "nq", "jsonld", "rdf"])(
  "the project's export as %s reads back without loss",
  async (format) => {
    const unnamed = [
      { description: "Has <i>no</i> id,\nlines &amp; no name", url: "https://example.org", tags: ["a, b"] },
    ];
    for (const project of [
      await projectWith({ "portal.csv": portal }, rulings),
      await projectWith({ "b.jsonl": unnamed }),
    ]) {
      let text = "";
      for await (const piece of exportRdf(project, { format })) text += piece;
      const copy = await projectWith({ [`export.${format}`]: text });
      const summary = async (some) => {
        const apis = (await readApis(await some.read())).map(({ iri, id, name, description, url }) => [
          iri,
          id,
          name,
          description,
          url,
        ]);
        return [apis.sort(), (await exportCatalogue(some)).toLowerCase().split("\n").sort()];
      };
      expect(await summary(copy)).toEqual(await summary(project));
    }
  },
);
