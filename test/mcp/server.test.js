import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { expect, onTestFinished, test } from "vitest";
import { decide } from "../../pipeline/actions/decide.js";
import { decisions } from "../../pipeline/actions/decisions.js";
import { changeFilter, publicView } from "../../pipeline/actions/public-view.js";
import { select } from "../../pipeline/actions/query.js";
import { configure } from "../../pipeline/actions/settings.js";
import { mcpServer } from "../../pipeline/mcp/server.js";
import { APIS, smallProject } from "../server/support.js";
import { CLI } from "../support/project.js";

async function clientOn(transport) {
  const client = new Client({ name: "test-agent", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const answer = async (name, given = {}) => {
    const { isError = false, content } = await client.callTool({ name, arguments: given });
    return { isError, text: content[0].text };
  };
  async function call(name, given) {
    const { isError, text } = await answer(name, given);
    expect(isError, text).toBe(false);
    return JSON.parse(text);
  }
  return { answer, call, tools: (await client.listTools()).tools.map(({ name }) => name) };
}

async function agentOf(project, options) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await mcpServer(project, options)).connect(far);
  return clientOn(near);
}

const READING = ["search", "api", "similar", "suggest", "outline", "sparql"];

test("the command serves an agent on standard input and output, and only reads", async () => {
  const { project } = await smallProject();
  const args = [CLI, "mcp", "--project", project.folder];
  const { tools, call, answer } = await clientOn(new StdioClientTransport({ command: process.execPath, args }));
  expect(tools).toEqual([...READING, "proposals"]);
  expect((await call("search", { q: "airline" })).results[0].id).toBe("wings");
  expect((await call("api", { api: "Wings" })).concepts.map(({ label }) => label)).toEqual(["Flights", "Travel"]);
  expect((await call("similar", { api: "inns", top: 1 })).results[0].id).toBe("beds");
  expect((await call("suggest", { text: "Cheap hotel rooms" })).tags[0].label).toBe("Hotels");
  expect(await call("proposals", { top: 2 })).toBeInstanceOf(Array);
  expect(await call("sparql", { query: 'ASK { ?api dct:title "Till" }' })).toMatchObject({ boolean: true });
  expect(await answer("api", { api: "nothing" })).toEqual({ isError: true, text: expect.stringContaining("No API") });
  for (const query of ["DROP ALL", "SELECT * { SERVICE <http://elsewhere.invalid/> { ?s ?p ?o } }"])
    expect((await answer("sparql", { query })).isError).toBe(true);
  expect((await answer("decide", { decisions: [] })).isError).toBe(true);
});

test("--public shows the public view alone", async () => {
  const { project } = await smallProject([
    ...APIS,
    { id: "zq", description: "Hotel rooms.", tags: ["Hotels", "zqtag"] },
  ]);
  await decide(project, [{ type: "is-a", child: "Hotels", parent: "Travel", verdict: "accept" }], { reviewer: "zqme" });
  await changeFilter(project, { hide: ["api:zq"] });
  const { tools, answer } = await agentOf(project, { public: true });
  expect(tools).toEqual(READING);
  const everything = "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }";
  for (const [tool, given] of [
    ["search", { q: "hotel" }],
    ["similar", { api: "inns" }],
    ["sparql", { query: everything, format: "tsv" }],
  ]) {
    const { text } = await answer(tool, given);
    expect(text).toContain("Beds");
    expect(text).not.toMatch(/zq|IsAAssertion/);
  }
  expect((await answer("outline", { depth: 9 })).text).toMatch(/^(?!.*zq).*Hotels/s);
  expect((await answer("api", { api: "zq" })).isError).toBe(true);
  await expect(mcpServer(project, { public: true, write: true })).rejects.toThrow("--public only reads");
});

test("with --write an agent decides, as an agent, and never over a person", async () => {
  const { project } = await smallProject();
  const pair = { type: "is-a", child: "Hotels", parent: "Travel" };
  await decide(project, [{ ...pair, verdict: "accept" }]);
  const { call, answer } = await agentOf(project, { write: true });
  expect((await answer("decide", { decisions: [{ ...pair, verdict: "reject" }] })).isError).toBe(true);

  await call("decide", { decisions: [{ type: "is-a", child: "C", parent: "Code", verdict: "accept" }] });
  const { text } = await answer("outline", { depth: 9 });
  expect(text).toContain("Code");
  expect((await call("decide_outline", { text })).recorded).toEqual([]);
  expect((await call("decide_outline", { text: text.replace("Wallets", "Purses") })).recorded).toHaveLength(1);
  expect(await decisions(project, { agents: true })).toMatchObject(
    Array(2).fill({ agent: true, reviewer: "test-agent" }),
  );
  const guessed = "ASK { [ skos:prefLabel 'C' ] tl:unreviewedBroader [ skos:prefLabel 'Code' ] }";
  expect(await call("sparql", { query: guessed })).toMatchObject({ boolean: true });
  await configure(project, { publish: "reviewed" });
  expect(
    await select(await publicView(project), "SELECT * { ?s skos:prefLabel ?l FILTER (?l IN ('Code', 'Purses')) }"),
  ).toEqual([]);

  const [own] = await decisions(project);
  expect((await answer("undo", { ids: [own.id] })).isError).toBe(true);
  expect(await call("undo", { agents: true })).toHaveLength(2);
  expect(await decisions(project)).toEqual([own]);
});
