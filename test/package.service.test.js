// Installs the tarball in an empty folder, as a user would, and uses each interface.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../pipeline/package-files.js";
import { localEndpoint } from "./support/local-server.js";
import { workspace } from "./support/project.js";

const { folder, write } = workspace();
const TAGLOOM = join(folder, "node_modules/.bin/tagloom");
const shell = async (file, ...words) => (await promisify(execFile)(file, words, { cwd: folder })).stdout;

beforeAll(async () => {
  write("package.json", '{ "type": "module", "private": true }');
  // TAGLOOM_PACKAGE names another thing to install, such as a git URL.
  if (!process.env.TAGLOOM_PACKAGE) await shell("npm", "pack", "--ignore-scripts", packageFile(""));
  const tarball = readdirSync(folder).find((file) => file.endsWith(".tgz"));
  await shell("npm", "install", "--no-audit", "--prefer-offline", process.env.TAGLOOM_PACKAGE ?? `./${tarball}`);
  await shell(TAGLOOM, "run", "node_modules/tagloom/examples/public-apis.csv");
}, 900_000);

test("run gives a taxonomy with links", async () => {
  const concepts = JSON.parse(await shell(TAGLOOM, "taxonomy", "--json"));
  expect(concepts.find(({ label }) => label === "Weather").links[0]).toBe("http://dbpedia.org/resource/Weather");
});

test("a federated query reaches an endpoint", async () => {
  const { endpoint } = await localEndpoint('<http://dbpedia.org/resource/Weather> <urn:says> "rain" .');
  const sparql =
    "SELECT DISTINCT ?said { ?concept skos:closeMatch ?link . SERVICE ?endpoint { ?link <urn:says> ?said } }";
  const output = await shell(TAGLOOM, "query", sparql, "--endpoint", endpoint, "--format", "csv");
  expect(output).toBe("said\r\nrain\r\n");
});

test("serve answers SPARQL and has the workbench", async () => {
  const server = spawn(TAGLOOM, ["serve", "--port", "0"], { cwd: folder });
  try {
    const address = await new Promise((resolve) => {
      const look = (chunk) => /http:\/\/\S+/.test(chunk) && resolve(/http:\/\/[\w.]+:\d+\//.exec(chunk)[0]);
      for (const stream of [server.stdout, server.stderr]) stream.on("data", look);
    });
    expect(await (await fetch(`${address}sparql?query=ASK{?s ?p ?o}`)).json()).toMatchObject({ boolean: true });
    const page = await fetch(address, { headers: { accept: "text/html" } });
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
    expect((await fetch(new URL(script, page.url))).headers.get("content-type")).toContain("javascript");
  } finally {
    server.kill();
    await once(server, "exit");
  }
});

test("the library's types compile under strict, and catch a mistake", async () => {
  write(
    "use.ts",
    `import { openProject, taxonomy, trainLabeledLda } from "tagloom";
    const labels: string[] = (await taxonomy(openProject("tagloom-project"))).map(({ label }) => label);
    const model = await trainLabeledLda([{ tokens: ["rain"], labels }]);
    // @ts-expect-error
    const wrong: number = model.topWords("Weather", 1)[0].word;
    console.log(wrong);`,
  );
  await shell(packageFile("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
  expect(await shell(process.execPath, "use.js")).toBe("rain\n");
});

test("the bundled data has its licences beside it", () => {
  const bundled = (file) => readFileSync(join(folder, "node_modules/tagloom/dist/bundled", file), "utf8");
  expect(bundled("wordnet-licence.txt")).toMatch(/^This software.*WordNet 3\.1 Copyright 2011.*preserve same\.\n$/s);
  for (const file of readdirSync(join(folder, "node_modules/tagloom/dist/bundled"))) {
    if (file !== "NOTICE.md")
      expect(bundled("NOTICE.md")).toContain(file.replace(/^wordnet-\w+\.tsv/, "wordnet-*.tsv"));
  }
});
