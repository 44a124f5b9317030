import { afterAll, expect, test } from "vitest";
import { readApis } from "../../pipeline/graphs/apis.js";
import { startServer } from "../../pipeline/server/server.js";
import { workspace } from "../support/project.js";

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

async function bench(options) {
  const { project } = workspace();
  const server = await startServer(project, { port: 0, ...options });
  servers.push(server);
  const post = async (path, body, headers) => {
    const response = await fetch(`${server.url}workbench/${path}`, { method: "POST", body, headers });
    return { status: response.status, ...(await response.json()) };
  };
  const call = (name, input = {}, headers = {}) => post(`calls/${name}`, JSON.stringify(input), headers);
  const upload = (name, text) => post(`uploads?${new URLSearchParams({ name })}`, text);
  async function finished() {
    let job = (await call("job")).value;
    while (job.isRunning) job = (await call("job", { stepsSeen: job.steps.length })).value;
    return job;
  }
  return { project, url: server.url, post, call, upload, finished };
}

const CSV = "name,blurb,words\nAtlas,Draws maps,maps;geo\nTill,Takes cards,payments\n";

test("previews an upload, imports it with the chosen columns, and removes it", async () => {
  const { project, call, upload, finished } = await bench();
  expect(await call("status")).toMatchObject({ revision: 0, value: { isEmpty: true } });
  const file = {
    upload: (await upload("my apis.csv", CSV)).value,
    options: { fields: { description: "blurb", tags: "words" } },
  };
  const { value: preview } = await call("preview", file);
  expect(preview).toMatchObject({ total: 2, columns: ["name", "blurb", "words"], taken: { tags: ["words"] } });

  await call("run", { files: [{ ...file, as: "catalogue" }] });
  expect(await call("run")).toMatchObject({ status: 503, error: { kind: "busy" } });
  const { steps, report } = await finished();
  expect(steps[0]).toBe("Reading my apis.csv");
  const { concepts } = (await call("changes")).value;
  expect(concepts.added.map(({ name }) => name).sort()).toEqual(["geo", "maps", "payments"]);
  expect(JSON.stringify(report)).not.toContain("tagloom-uploads");
  expect((await readApis(await project.read()))[0]).toMatchObject({ description: "Draws maps", source: "my-apis" });
  expect(await call("preview", file)).toMatchObject({ status: 404 });

  await call("remove", { name: "my-apis", kind: "catalogue" });
  expect((await call("status")).value.isEmpty).toBe(true);
});

test("imports all files or none, and names the broken one as the user knows it", async () => {
  const { project, call, upload, finished } = await bench();
  const good = { upload: (await upload("good.json", '[{"name":"Atlas"}]')).value, as: "catalogue", options: {} };
  const bad = { upload: (await upload("bad.ttl", "<a> <b>")).value, as: "ontology", options: {} };
  await call("run", { files: [good, bad] });
  expect((await finished()).error).toMatch(/^bad\.ttl/);
  expect(project.exists()).toBe(false);
});

test("refuses two files that would replace each other", async () => {
  const { call, upload, finished } = await bench();
  const files = [];
  for (const name of ["apis.json", "apis.jsonl"]) {
    files.push({
      upload: (await upload(name, '{"name":"Atlas","tags":["maps"]}')).value,
      as: "catalogue",
      options: {},
    });
  }
  await call("run", { files });
  expect((await finished()).error).toMatch(/Two files would both be the source "apis"/);
});

test("runs again after a cancelled run", async () => {
  const { call, finished } = await bench();
  await call("run", { withExample: true });
  await call("job", { stepsSeen: 0 });
  await call("cancel");
  expect((await finished()).error).toBe("It was cancelled. The project is as it was.");
  await call("run", { withExample: true });
  await finished();
  expect((await call("changes")).value.sources).toMatchObject([{ added: 220 }]);
});

test("refuses malformed calls and names that are paths", async () => {
  const { url, post, call, upload } = await bench();
  expect(await call("constructor")).toMatchObject({ status: 404 });
  expect(await post("calls/status", "{")).toMatchObject({ status: 400 });
  expect(await call("decide", { decisions: [{ type: "is-a", verdict: "maybe" }] })).toMatchObject({ status: 400 });
  expect(await call("suggest", { text: "a".repeat(2 ** 22) })).toMatchObject({ status: 413 });
  for (const name of ["", "..", "../apis.csv", "a\\b.csv"])
    expect(await upload(name, CSV)).toMatchObject({ status: 400 });
  expect((await fetch(`${url}workbench/assets/..%2F..%2Findex.html`)).status).toBe(404);
});

test("is for the owner only", async () => {
  const token = "a-token-for-this-test";
  const { url, call, upload } = await bench({ public: true, token });
  expect([(await call("status")).status, (await upload("apis.csv", CSV)).status]).toEqual([401, 401]);
  const page = (headers) =>
    fetch(url, { headers: { accept: "text/html", ...headers } }).then((response) => response.text());
  expect(await page({})).not.toContain("workbench/assets");
  expect(await page({ authorization: `Bearer ${token}` })).toContain("./workbench/assets");
});
