import { dirname } from "node:path";
import { expect, test } from "vitest";
import { importRecords, importSources } from "../../../pipeline/actions/import.js";
import { publicView, publicWorkingView } from "../../../pipeline/actions/public-view.js";
import { select } from "../../../pipeline/actions/query.js";
import { search } from "../../../pipeline/actions/search.js";
import { stewards } from "../../../pipeline/actions/stewards.js";
import { taxonomy } from "../../../pipeline/actions/taxonomy.js";
import { readApis } from "../../../pipeline/graphs/apis.js";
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
  expect(await stewards(project)).toMatchObject({ owner: [{ value: "billing", count: 1 }] });
  expect((await search(project, { owner: "billing", system: "shop" })).total).toBe(1);
  expect((await search(project, { owner: "billing", lifecycle: "experimental" })).total).toBe(0);
  const seen = await publicView(project);
  expect(await select(seen, query)).toEqual([]);
  expect((await search(await publicWorkingView(project), { owner: "billing" })).total).toBe(0);
});

test("records come from memory, and replace their source", async () => {
  const { project } = workspace();
  const pay = { id: "pay", name: "Pay", description: "Takes cards", tags: ["a, b"], endpoints: [call], license: "MIT" };
  await importRecords(project, [pay, { id: "old", name: "Old" }], { source: "portal" });
  expect(await importRecords(project, [pay], { source: "portal" })).toMatchObject({ total: 1, changed: 0, removed: 1 });
  expect(await readApis(await project.read())).toMatchObject([pay]);
  await expect(importRecords(project, [pay, 7], { source: "portal" })).rejects.toThrow("portal, line 2");
});

test("a theme given as an IRI is that concept, whether its thesaurus comes before or after", async () => {
  const { project, write } = workspace();
  const iri = "https://example.org/theme/TRAN";
  const dcat = "http://www.w3.org/ns/dcat#";
  await importSources(project, [
    write("data.json", JSON.stringify({ dataset: [{ title: "Buses", description: "Stops", theme: [iri] }] })),
    write("trams.ttl", `<urn:trams> a <${dcat}Dataset> ; <${dcat}theme> <${iri}> .`),
  ]);
  expect(await taxonomy(project)).toMatchObject([{ iri, label: "TRAN" }]);
  const skos = "http://www.w3.org/2004/02/skos/core#";
  const thesaurus = `<${iri}> a <${skos}Concept> ; <${skos}prefLabel> "Transport" .`;
  write("themes/README.md", "# Our themes");
  await importSources(project, [dirname(write("themes/tran.ttl", thesaurus))], { as: "ontology" });
  expect(await taxonomy(project)).toMatchObject([{ iri, label: "Transport" }]);
  expect(await select(project, `SELECT ?api { ?api dcat:theme <${iri}> }`)).toHaveLength(2);
});

test("an OpenAPI tag's parent is a curated edge", async () => {
  const { project, write } = workspace();
  const tags = [{ name: "Billing" }, { name: "Refunds", parent: "Billing" }];
  await importSources(project, [write("a.json", JSON.stringify({ ...openApi, tags }))]);
  const [billing, refunds] = await taxonomy(project);
  expect(refunds).toMatchObject({ broader: [billing.iri], edges: [{ origin: "ontology" }] });
});

test.each(["catalogue", "ontology", "dbpedia"])(
  "bzip2 is read as %s, and refused plainly when cut short",
  async (as) => {
    const { project, write } = workspace();
    const whole = Buffer.from(
      "QlpoOTFBWSZTWUE4Fc4AAB7fgAAQWAP4HWggwIA/596AIACVBqQaBkGRkDQD0QEqNTSep5Rmk/UQyGJoxPUprZp3kUCvcehLCgmKFhkZNW0RGOC4QQaPCAuSFxAd76qW0IONoHlpIxIDGfYl6kyIxM97VQMU8TdA4s2B0dd0DhsEphUvRkwSmY6F3OAKD4S0KhpE/i7kinChIIJwK5w=",
      "base64",
    );
    expect((await importSources(project, [write("a.ttl.bz2", whole)], { as }))[0].total).toBeGreaterThan(0);
    for (const length of [5, 40, whole.length - 6]) {
      await expect(importSources(project, [write("b.ttl.bz2", whole.subarray(0, length))], { as })).rejects.toThrow(
        /b.ttl.bz2.* damaged or cut short/,
      );
    }
  },
);
