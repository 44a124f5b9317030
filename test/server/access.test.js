import { beforeAll, describe, expect, test } from "vitest";
import { decisions } from "../../pipeline/actions/decisions.js";
import { run } from "../../pipeline/actions/run.js";
import { startServer } from "../../pipeline/server/server.js";
import { workspace } from "../support/project.js";
import { APIS, AS_OWNER, serve, smallProject, TOKEN } from "./support.js";

const DECISION = { decisions: [{ type: "is-a", child: "Hotels", parent: "Travel", verdict: "accept" }] };

let project;
beforeAll(async () => {
  ({ project } = await smallProject());
});

describe("a private server", () => {
  let server;
  beforeAll(async () => {
    server = await serve(project);
  });

  test("answers its owner, and opens no CORS", async () => {
    const { status, headers } = await server.get("v1/decisions", undefined, { origin: new URL(server.url).origin });
    expect(status).toBe(200);
    expect(headers["access-control-allow-origin"]).toBeUndefined();
  });

  test.each([
    [{ host: "rebound.example" }],
    [{ host: "localhost.rebound.example:80" }],
    [{ origin: "https://other.example" }],
    [{ origin: "http://localhost:1" }],
    [{ origin: "null" }],
    [{ "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" }],
    [{ "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe" }],
    [{ "x-forwarded-for": "192.0.2.1" }],
  ])("neither reads nor writes for %j", async (headers) => {
    for (const path of ["", "about", "sparql?query=ASK{}", "dumps/all.ttl", "v1/decisions"]) {
      expect((await server.get(path, undefined, headers)).status).toBe(403);
    }
    expect((await server.post("v1/decisions", DECISION, headers)).status).toBe(403);
    expect(await decisions(project)).toEqual([]);
  });

  test("does not trust the site that its IRIs are published on", async () => {
    const based = await serve(project, { base: "https://pages.example/apis/" });
    expect((await based.get("v1/decisions", undefined, { origin: "https://pages.example" })).status).toBe(403);
  });

  test("can be linked to from another page", async () => {
    const headers = { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" };
    expect((await server.get("about", "text/html", headers)).status).toBe(200);
  });

  test("takes no write that a form could send", async () => {
    const { status } = await server.post("v1/decisions", DECISION, { "content-type": "text/plain" });
    expect(status).toBe(415);
  });

  test("with a token, answers nobody who lacks it", async () => {
    const guarded = await serve(project, { token: TOKEN });
    expect((await guarded.get("about")).status).toBe(401);
    expect((await guarded.get("about", undefined, { ...AS_OWNER, host: "apis.example" })).status).toBe(200);
  });
});

describe("a public server", () => {
  test("opens CORS, and takes no client on loopback for the owner", async () => {
    const server = await serve(project, { public: true });
    const preflight = await server.send("sparql", { method: "OPTIONS", headers: { origin: "https://other.example" } });
    expect(preflight.headers["access-control-allow-headers"]).toContain("Content-Type");
    for (const query of ["ASK {}", "not a query"]) {
      const { headers } = await server.sparql(query, { origin: "https://other.example" });
      expect(headers["access-control-allow-origin"]).toBe("*");
    }
    for (const path of ["v1/decisions", "v1/proposals", "workbench/assets/a.js"]) {
      expect((await server.get(path)).status).toBe(401);
      expect((await server.send(path, { method: "HEAD" })).status).toBe(401);
    }
    for (const path of ["v1/decisions", "v1/undo", "workbench/calls/any"]) {
      expect((await server.post(path, DECISION, AS_OWNER)).status).toBe(401);
    }
    expect((await server.get("")).text).toContain("6 Web APIs");
  });

  test("knows the owner by the token, or by its cookie on its own pages only", async () => {
    const server = await serve(project, { public: true, token: TOKEN });
    const statusWith = async (headers) => (await server.get("v1/decisions", undefined, headers)).status;
    expect(await statusWith(AS_OWNER)).toBe(200);
    expect(await statusWith({ authorization: "Bearer another" })).toBe(401);
    expect((await server.get("?token=another")).status).toBe(401);

    const [setCookie] = (await server.get(`?token=${TOKEN}`)).headers["set-cookie"];
    expect(setCookie).toContain("HttpOnly");
    expect(setCookie).not.toMatch(new RegExp(`${TOKEN}|Path=`));
    const [cookie] = setCookie.split(";");
    expect(await statusWith({ cookie })).toBe(200);
    expect(await statusWith({ cookie, origin: "https://other.example" })).toBe(401);
  });
});

test("a browser signs in on a page, or at an address, with any character in the token", async () => {
  const token = "a+token/with=&all%20sorts";
  const server = await serve(project, { token });
  const refused = await server.get("concept/hotels", "text/html");
  expect(refused.status).toBe(401);
  expect(refused.text).toContain('action="../sign-in"');
  const submit = (given) =>
    server.send("sign-in", { method: "POST", body: `${new URLSearchParams({ token: given })}` });
  expect((await submit("wrong")).status).toBe(401);
  const ways = [submit(token), server.get(`?token=${token}`), server.get(`?token=${encodeURIComponent(token)}`)];
  for (const { headers } of await Promise.all(ways)) {
    const [cookie] = headers["set-cookie"][0].split(";");
    expect((await server.get("concept/hotels", "text/html", { cookie })).status).toBe(200);
  }
  expect((await (await serve(project, { public: true })).get("v1/decisions", "text/html")).text).not.toContain("<form");
});

test.each([
  [{ host: "0.0.0.0" }, /Add --public/],
  [{ token: "short" }, /16 or more/],
  [{ port: 70000 }, /--port/],
  [{ timeoutSeconds: 0 }, /--timeout/],
  [{ base: "ftp://example.org/" }, /--base/],
])("%j is refused before listening", async (options, message) => {
  await expect(startServer(project, options)).rejects.toThrow(message);
});

test("a port in use is named", async () => {
  const port = Number(new URL((await serve(project)).url).port);
  await expect(startServer(project, { port })).rejects.toThrow(`port ${port}: it is in use`);
});

test("a server starts before its project, creates none, and picks it up", async () => {
  const space = workspace({ references: false });
  const server = await serve(space.project);
  const titles = "SELECT ?title { ?api a dcat:DataService ; dct:title ?title }";
  expect(await server.column(titles)).toEqual([]);
  for (const path of ["about", "apis", "concepts", "topics", "search?q=hotel", "dumps/all.ttl", "v1/search"]) {
    expect((await server.get(path, "text/html")).status, path).toBe(200);
  }
  expect(space.project.exists()).toBe(false);
  await run(space.project, { inputs: [space.write("shop.jsonl", APIS)] });
  expect(await server.column(titles)).toHaveLength(APIS.length);
});
