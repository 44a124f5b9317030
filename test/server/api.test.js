import Ajv from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import { run } from "../../pipeline/actions/run.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { serve, smallProject } from "./support.js";

describe("the JSON API", () => {
  const ajv = new Ajv();
  const called = new Set();
  let server;
  let document;

  beforeAll(async () => {
    const { project } = workspace();
    await run(project, { inputs: [EXAMPLE_CATALOGUE] });
    server = await serve(project);
    document = (await server.get("openapi.json")).json();
  });

  afterAll(() => {
    const documented = Object.values(document.paths).flatMap((methods) => Object.values(methods));
    expect(called).toEqual(new Set(documented.map(({ operationId }) => operationId)));
  });

  const schemaOf = ({ content }) => {
    const { schema } = content["application/json"];
    return schema.$ref ? document.components.schemas[schema.$ref.split("/").at(-1)] : schema;
  };

  /** Calls an operation, and holds the request and the response to the document. */
  async function call(method, path, input = {}, status = 200) {
    const { operationId, parameters, requestBody, responses } = document.paths[path][method];
    const properties = Object.fromEntries((parameters ?? []).map(({ name, schema }) => [name, schema]));
    const asked = requestBody ? schemaOf(requestBody) : { type: "object", properties, additionalProperties: false };
    if (status === 200) expect(ajv.validate(asked, input), ajv.errorsText()).toBe(true);
    const pairs = Object.entries(input).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
    const response = await (requestBody
      ? server.post(path, input)
      : server.get(`${path}?${new URLSearchParams(pairs)}`));
    expect(response.status, response.text).toBe(status);
    expect(ajv.validate(schemaOf(responses[status] ?? responses.default), response.json()), ajv.errorsText()).toBe(
      true,
    );
    called.add(operationId);
    return response.json();
  }

  test("search and similar speak in IRIs that dereference", async () => {
    const { results, facets } = await call("get", "/v1/search", { q: "weather forecast", limit: 3 });
    expect(results).toHaveLength(3);
    expect(results[0].description).toMatch(/weather/i);
    expect((await server.get(results[0].iri)).status).toBe(200);
    const narrowed = await call("get", "/v1/search", { q: "weather forecast", concept: [facets[0].iri] });
    expect(narrowed.total).toBe(facets[0].count);
    expect((await call("get", "/v1/similar", { api: results[0].iri, top: 2 })).api.id).toBe(results[0].id);
    expect((await call("get", "/v1/similar", { text: "weather forecasts" })).results[0].description).toMatch(
      /weather/i,
    );
  });

  test("suggest takes a text, an API or many", async () => {
    const description = "Hourly weather forecasts and temperature for any city";
    const { tags } = await call("get", "/v1/suggest", { text: description, top: 3 });
    expect(tags[0].label).toMatch(/weather/i);
    const rows = await call("post", "/v1/suggest", { apis: [{ id: "new", description }, { description: "" }], top: 3 });
    expect(rows).toMatchObject([
      { id: "new", tags: tags.map(({ concept }) => ({ concept })) },
      { id: "2", tags: [] },
    ]);
    const [{ id }] = (await call("get", "/v1/search", { limit: 1 })).results;
    expect((await call("get", "/v1/suggest", { api: id })).id).toBe(id);
  });

  test("a proposal's ruling is decided, shown to queries and undone", async () => {
    const proposal = (await call("get", "/v1/proposals", { top: 50 })).find(
      ({ type, childIri }) => type === "is-a" && childIri,
    );
    const edge = `ASK { <${proposal.childIri}> skos:broader <${proposal.parentIri}> }`;
    const { recorded } = await call("post", "/v1/decisions", { decisions: [proposal.ruling], reviewer: "tester" });
    expect(await call("get", "/v1/decisions")).toMatchObject([
      { child: proposal.child, verdict: "accept", reviewer: "tester" },
    ]);
    expect((await server.sparql(edge)).json().boolean).toBe(true);
    expect(await call("post", "/v1/undo", { ids: [recorded[0].id] })).toEqual(recorded);
    expect((await server.sparql(edge)).json().boolean).toBe(false);
  });

  test("edits and an edited outline are recorded", async () => {
    const edits = [{ edit: "rename", concept: "Weather", label: "Skies" }];
    await call("post", "/v1/edits", { edits });
    const { text } = await call("get", "/v1/outline", { concept: "Skies" });
    const { recorded } = await call("post", "/v1/outline", { text: text.replace("Skies", "Forecasting") });
    expect(recorded).toHaveLength(1);
  });

  test.each([
    ["get", "/v1/search", { limit: "many" }, 400, /^limit: /],
    ["get", "/v1/search", { query: "maps" }, 400, /"query"/],
    ["get", "/v1/search", { concept: ["no such thing"] }, 404, /No concept/],
    ["get", "/v1/similar", {}, 400, /either/],
    [
      "post",
      "/v1/decisions",
      { decisions: [{ type: "is-a", child: "a", parent: "b" }] },
      400,
      /^decisions\[0\]\.verdict/,
    ],
    ["post", "/v1/undo", { ids: ["99"] }, 404, /99/],
  ])("%s %s %j fails as documented", async (method, path, input, status, message) => {
    expect((await call(method, path, input, status)).error.message).toMatch(message);
  });
});

describe("reconciliation", () => {
  let server;
  beforeAll(async () => {
    server = await serve((await smallProject()).project, { public: true });
  });

  test("messy tags are matched, and only the sure ones without a look", async () => {
    const tags = ["HOTELS ", "hotel", "paymnets", "c++", "C#", "zebra", "", "x".repeat(600)];
    const queries = JSON.stringify(Object.fromEntries(tags.map((query, at) => [`q${at}`, { query, limit: 1 }])));
    const body = `${new URLSearchParams({ queries })}`;
    const posted = await server.send("reconcile", {
      method: "POST",
      body,
      headers: { "content-type": "application/x-www-form-urlencoded" },
    });
    expect(Object.values(posted.json()).map(({ result }) => result.map(({ name, match }) => [name, match]))).toEqual([
      [["Hotels", true]],
      [["Hotels", true]],
      [["Payments", false]],
      [["C++", true]],
      [],
      [],
      [],
      [],
    ]);
    expect((await server.get(`reconcile?${body}`)).text).toBe(posted.text);
    expect((await server.get("reconcile?queries=[")).status).toBe(400);
  });

  test("the manifest's addresses work", async () => {
    const { versions, schemaSpace, batchSize, suggest, view } = (await server.get("reconcile")).json();
    expect([versions, schemaSpace, batchSize]).toEqual([["0.2"], "http://www.w3.org/2004/02/skos/core#Concept", 1000]);
    const { result } = (
      await server.get(`${suggest.entity.service_url}${suggest.entity.service_path}?prefix=wal`)
    ).json();
    expect(result.map(({ name }) => name)).toEqual(["Wallets"]);
    expect((await fetch(view.url.replace("{{id}}", result[0].id))).url).toBe(`${server.url}concept/wallets`);
  });

  test("ids are relative to the identifier space, and OpenRefine's links reach any concept", async () => {
    const { project, write } = await smallProject();
    const terms = { Ferries: "a#Ferries", Trams: "a#Tram%20Lines", Buses: "b?x=1&y=$&+#Buses" };
    const skos = "http://www.w3.org/2004/02/skos/core#";
    const lines = Object.entries(terms).map(
      ([label, iri]) => `<http://terms.example/${iri}> a <${skos}Concept> ; <${skos}prefLabel> "${label}" .`,
    );
    await importSources(project, [write("terms.ttl", lines.join("\n"))], { as: "ontology" });
    const { get } = await serve(project, { public: true });
    const { identifierSpace, view } = (await get("reconcile")).json();
    const idOf = async (label) => (await get(`reconcile/suggest?prefix=${label}`)).json().result[0].id;
    expect(identifierSpace + (await idOf("Trams"))).toBe("http://terms.example/a#Tram%20Lines");
    for (const label of [...Object.keys(terms), "Wallets"]) {
      const link = encodeURI(view.url.replace("{{id}}", await idOf(label)));
      expect(await (await fetch(link, { headers: { accept: "text/html" } })).text()).toContain(`${label}</h1>`);
    }
  });
});
