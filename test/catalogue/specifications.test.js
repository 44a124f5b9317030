import { expect, test } from "vitest";
import { recordsOf } from "./sample-files.js";

const info = { title: "Pets", description: "A **pet** shop.", "x-apisguru-categories": ["retail"] };
const paths = { "/pets": { get: { summary: "List pets" }, post: { description: "Adds a pet. Needs a key." } } };

test("OpenAPI fills a thin description from its operations, and leaves a $ref alone", async () => {
  const specification = {
    openapi: "3.1.0",
    info,
    tags: [{ name: "admin" }],
    paths: { ...paths, "/x": { $ref: "x.json" } },
  };
  expect(await recordsOf("a.json", specification)).toEqual([
    { name: "Pets", description: "A pet shop.\nList pets\nAdds a pet.", tags: ["retail"] },
  ]);
});

test("a full description stands alone", async () => {
  const description = "word ".repeat(30).trim();
  const [record] = await recordsOf("a.json", { openapi: "3.0.0", info: { ...info, description }, paths });
  expect(record.description).toBe(description);
});

test("Swagger in YAML falls back on its operation tags", async () => {
  const text = "swagger: 2.0\ninfo: {title: Pets}\nhost: example.org\nbasePath: /v1\ntags: [{name: pets}]";
  expect(await recordsOf("a.yaml", text)).toEqual([
    { name: "Pets", description: "", tags: ["pets"], endpoints: ["https://example.org/v1"] },
  ]);
});

test.each([
  {
    asyncapi: "2.6.0",
    info: { title: "Lamps" },
    tags: [{ name: "iot" }],
    channels: { on: { publish: { summary: "Turn on" } } },
  },
  { asyncapi: "3.0.0", info: { title: "Lamps", tags: [{ name: "iot" }] }, operations: { on: { summary: "Turn on" } } },
])("AsyncAPI $asyncapi", async (specification) => {
  expect(await recordsOf("a.json", specification)).toEqual([{ name: "Lamps", description: "Turn on", tags: ["iot"] }]);
});

test("an APIs.guru list gives the preferred version of each API", async () => {
  const list = { "example.org:pets": { preferred: "1", versions: { 1: { info }, 2: { info: { title: "Next" } } } } };
  expect(await recordsOf("list.json", list)).toEqual([
    { id: "example.org:pets", name: "Pets", description: "A pet shop.", tags: ["retail"] },
  ]);
});

test("APIs.json gives its APIs, without the provider's tags", async () => {
  const api = { aid: "x:sms", name: "SMS", description: "Texts", humanURL: "https://example.org", tags: ["Messaging"] };
  expect(await recordsOf("apis.json", { name: "X", description: "Us", tags: ["Company"], apis: [api] })).toEqual([
    { id: "x:sms", name: "SMS", description: "Texts", tags: ["Messaging"], url: "https://example.org" },
  ]);
});

test("Backstage gives only its APIs, and reads a definition that is written in place", async () => {
  const entity = (kind, metadata, spec) =>
    JSON.stringify({ apiVersion: "backstage.io/v1alpha1", kind, metadata, spec });
  const text = [
    entity("Component", { name: "site", description: "Our site" }),
    entity("API", { name: "pets", tags: ["shop"] }, { type: "openapi", definition: JSON.stringify({ paths }) }),
    entity(
      "API",
      { name: "pets", namespace: "vet", title: "Vet" },
      { type: "openapi", definition: { $text: "a.yaml" } },
    ),
  ].join("\n---\n");
  expect(await recordsOf("catalog-info.yaml", text)).toEqual([
    { id: "pets", name: "pets", description: "List pets\nAdds a pet.", tags: ["shop"] },
    { id: "vet/pets", name: "Vet", description: "", tags: [], specification: "a.yaml" },
  ]);
});

test("a Postman collection is one API", async () => {
  const collection = {
    info: { _postman_id: "c1", name: "Pets", description: { content: "A shop." } },
    item: [{ name: "Orders", item: [{ name: "Place an order", request: {} }] }],
  };
  const expected = [{ id: "c1", name: "Pets", description: "A shop.\nOrders\nPlace an order", tags: [] }];
  expect(await recordsOf("a.postman_collection.json", collection)).toEqual(expected);
  expect(await recordsOf("a.json", { collection })).toEqual(expected);
});

test("tags that only the operations name count, and a server's variables take their defaults", async () => {
  const specification = {
    openapi: "3.1.0",
    info: { title: "Shop" },
    servers: [{ url: "https://{region}.example.org", variables: { region: { default: "eu" } } }],
    paths: { "/a": { get: { tags: ["orders"] }, put: { tags: ["orders", "stock"] } } },
  };
  expect(await recordsOf("a.json", specification)).toMatchObject([
    { tags: ["orders", "stock"], endpoints: ["https://eu.example.org"] },
  ]);
});

test("AsyncAPI 3 may keep a tag among its components, and has its documentation in info", async () => {
  const specification = {
    asyncapi: "3.0.0",
    info: { title: "Lamps", tags: [{ $ref: "#/components/tags/iot" }], externalDocs: { url: "https://example.org" } },
    components: { tags: { iot: { name: "IoT" } } },
  };
  expect(await recordsOf("a.json", specification)).toMatchObject([{ tags: ["IoT"], url: "https://example.org" }]);
});
