import { expect, test } from "vitest";
import { importRecords, importSources } from "../../../pipeline/actions/import.js";
import { publicView } from "../../../pipeline/actions/public-view.js";
import { select } from "../../../pipeline/actions/query.js";
import { readApis } from "../../../pipeline/graphs/apis.js";
import { apisStewardedAs } from "../../../pipeline/graphs/original-rows.js";
import { workspace } from "../../support/project.js";

const [page, call, spec, terms] = ["docs", "v1", "spec.yaml", "terms"].map((path) => `https://example.org/${path}`);
const openApi = {
  openapi: "3.2.0",
  $self: spec,
  info: { title: "Pay", license: { name: "Ours", url: terms } },
  externalDocs: { url: page },
  servers: [{ url: call }, { url: "/relative" }, { url: "https://user:secret@example.org/" }],
};
const properties = [
  { type: "OpenAPI", url: "relative.yaml" },
  { type: "OpenAPI", url: spec },
  { type: "License", url: terms },
];

test.each([
  ["openapi.json", JSON.stringify(openApi)],
  ["apis.json", JSON.stringify({ apis: [{ name: "Pay", humanURL: page, baseURL: call, properties }] })],
  ["a.csv", `name,Homepage,Base URL,OpenAPI,Licence\nPay,${page},${call},${spec},${terms}\n`],
  [
    "a.ttl",
    `@prefix d: <http://www.w3.org/ns/dcat#> . <urn:pay> a d:DataService ; d:landingPage <${page}> ;
     d:endpointURL <${call}> ; d:endpointDescription <${spec}> ; <http://purl.org/dc/terms/license> <${terms}> .`,
  ],
])("%s keeps its page, endpoint, specification and licence apart", async (name, text) => {
  const { project, write } = workspace();
  await importSources(project, [write(name, text)]);
  const query = `SELECT ?page ?call ?spec ?terms {
    [] dcat:landingPage ?page ; dcat:endpointURL ?call ; dcat:endpointDescription ?spec ; dct:license ?terms }`;
  expect(await select(project, query)).toEqual([{ page, call, spec, terms }]);
});

test("Backstage's owner, system and lifecycle are the owner's to query and filter by, and no one else's", async () => {
  const { project, write } = workspace();
  const load = (lifecycle) => {
    const spec = { owner: "group:default/Billing", system: "shop", lifecycle };
    const entity = { apiVersion: "backstage.io/v1alpha1", kind: "API", metadata: { name: "pay" }, spec };
    return importSources(project, [write("a.yaml", JSON.stringify(entity))]);
  };
  await load("experimental");
  expect((await load("production"))[0].items.changed).toMatchObject([{ name: "pay", fields: ["lifecycle"] }]);
  const query = "SELECT ?system { [] tl:owner [] ; tl:system ?system ; tl:lifecycle 'production' }";
  expect(await select(project, query)).toEqual([{ system: "shop" }]);
  const graphs = await project.read();
  expect((await apisStewardedAs(graphs, { owner: "billing", system: "shop" })).size).toBe(1);
  expect((await apisStewardedAs(graphs, { owner: "billing", lifecycle: "experimental" })).size).toBe(0);
  const seen = await publicView(project);
  expect(await select(seen, query)).toEqual([]);
  expect((await apisStewardedAs(await seen.read(), { owner: "billing" })).size).toBe(0);
});

test("records come from memory, and replace their source", async () => {
  const { project } = workspace();
  const pay = { id: "pay", name: "Pay", description: "Takes cards", tags: ["a, b"], endpoints: [call], license: "MIT" };
  await importRecords(project, [pay, { id: "old", name: "Old" }], { source: "portal" });
  expect(await importRecords(project, [pay], { source: "portal" })).toMatchObject({ total: 1, changed: 0, removed: 1 });
  expect(await readApis(await project.read())).toMatchObject([pay]);
  await expect(importRecords(project, [pay, 7], { source: "portal" })).rejects.toThrow("portal, line 2");
});
