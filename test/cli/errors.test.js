import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { CLI, workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const { cli, spawned, json, project, write } = workspace();
const manifest = () => readFileSync(join(project.folder, "manifest.json"), "utf8");

beforeAll(async () => {
  write("broken.jsonl", '{"id":"a","description":"x","tags":[]}\n{"id":');
  write("more.jsonl", [{ id: "loud", description: "Beeps.", tags: ["\u001b[2Jred"] }]);
  await json("run", write("apis.jsonl", SMALL_CATALOGUE));
});

test.each([
  ["run missing.csv", /missing\.csv/],
  ["run more.jsonl broken.jsonl", /broken\.jsonl.*2/],
  ["run --topics many", /--topics must be a whole number/],
  ["run --topics 3 --topics 4", /--topics is given more than once/],
  ["run --preset book", /preset/],
  ["run --base apis.example.org", /--base must be an http/],
  ["run --colour", /Unknown argument: colour/],
  ["taxonmy", /Did you mean taxonomy/],
  ["import apis.jsonl --as ontology", /apis\.jsonl/],
  ["query SELECT?x{", /not valid SPARQL: line 1/],
  ["query nothing.rq", /no file and no saved query/],
  ["query ASK{} --format ttl", /cannot be written as "ttl"/],
  ["export --format docx", /not an RDF format/],
  ["export --graph nothing", /No graph is named/],
  ["export --out nowhere/all.ttl", /Could not write nowhere\/all\.ttl/],
  ["remove nothing", /The project's sources: apis/],
  ["merge Nothing Music", /No concept is named "Nothing"/],
  ["undo", /no decision to undo/],
])("tagloom %s gives one message and changes nothing", async (line, message) => {
  const before = manifest();
  const { code, stdout, stderr } = await cli(...line.split(" "));
  expect([code > 0, stdout, manifest()]).toEqual([true, "", before]);
  expect(stderr.match(/^tagloom: .*/gm)).toEqual([expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at |TAGLOOM_DEBUG/m);
});

test("a failed first import, or a read, makes no project", async () => {
  const fresh = workspace();
  for (const words of [["run", "missing.csv"], ["run"], ["taxonomy"], ["accept", "a", "b"]]) {
    expect((await fresh.spawned(...words)).code).toBeGreaterThan(0);
    expect(existsSync(fresh.project.folder)).toBe(false);
  }
});

test("options work before the command too, and a label that looks like a number stays text", async () => {
  const { stdout } = await cli("--json", "--project", project.folder, "add", "1.50", "Music");
  expect(JSON.parse(stdout).created).toEqual(["1.50"]);
});

test("--out writes through a link instead of replacing it", async () => {
  const [target, link] = [write("target.ttl", ""), join(project.folder, "..", "link.ttl")];
  symlinkSync(target, link);
  await cli("export", "--out", link);
  expect([lstatSync(link).isSymbolicLink(), readFileSync(target, "utf8")]).toEqual([
    true,
    expect.stringContaining("skos:Concept"),
  ]);
});

test("help groups every command by its job, with the first five on top", async () => {
  const listed = (await spawned("--help")).stdout.match(/(?<=^tagloom )[a-z]+(?= )/gm);
  expect(listed.slice(0, 5)).toEqual(["run", "taxonomy", "review", "serve", "publish"]);
  const files = readdirSync(new URL("../../pipeline/cli/commands", import.meta.url));
  expect(listed.toSorted()).toEqual(files.map((file) => file.replace(".ts", "")).sort());
});

test("the saved help is what yargs prints", async () => {
  const [saved, live] = await Promise.all([spawned("--help"), spawned("--json", "--help")]);
  expect(saved).toEqual(live);
  expect(saved.stdout).toMatch(/^tagloom run +\w/m);
});

test("catalogue text cannot control the terminal", async () => {
  await json("import", "more.jsonl");
  for (const words of [["taxonomy"], ["query", "commonest-tags"]]) {
    const { stdout } = await cli(...words);
    expect(stdout).toContain("red");
    expect(stdout).not.toContain("\u001b");
  }
});

test("a run whose progress nobody reads is still saved", async () => {
  const other = workspace();
  const child = spawn(process.execPath, [CLI, "run", other.write("apis.jsonl", SMALL_CATALOGUE)], {
    cwd: other.folder,
  });
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await other.json("status")).toMatchObject({ apis: 9, stale: [] });
});
