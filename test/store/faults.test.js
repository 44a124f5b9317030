import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import {
  decideFile,
  decidePairs,
  decisions,
  importSources,
  openProject,
  repair,
  run,
  status,
  taxonomy,
} from "../../pipeline/index.js";
import { statesDuring } from "../support/disk-states.js";
import { CLI, workspace } from "../support/project.js";
import { SMALL_CATALOGUE } from "../support/small-catalogue.js";

const FAULTY_DISK = new URL("../support/faulty-disk.js", import.meta.url).href;

async function started() {
  const space = workspace({ references: false });
  await run(space.project, { inputs: [space.write("apis.jsonl", SMALL_CATALOGUE)] });
  return space;
}

function withFault(folder, fault, at, words) {
  const options = { cwd: folder, env: { ...process.env, FAULT: fault, FAULT_AT: at } };
  return new Promise((resolve) =>
    execFile(process.execPath, ["--import", FAULTY_DISK, CLI, ...words], options, (error, _stdout, stderr) =>
      resolve({ killed: error?.signal === "SIGKILL", succeeded: !error, stderr }),
    ),
  );
}

const manifestOf = (project) => readFileSync(join(project.folder, "manifest.json"), "utf8");
const fileOf = (project, graph) =>
  join(project.folder, "graphs", `${JSON.parse(manifestOf(project)).graphs[graph].hash}.nq`);

const grown = (write, size) => {
  const extra = Array.from({ length: size }, (_, index) => ({
    id: `x${index}`,
    description: "Stream songs.",
    tags: [`t${size}`],
  }));
  return write("apis.jsonl", [...SMALL_CATALOGUE, ...extra]);
};
const pairsFile = (write, name) => write("rows.tsv", `first ${name}\tMusic\taccept\nsecond ${name}\tMusic\taccept\n`);

/** The sizes of a project whose every file is whole. */
async function sizesOf(project) {
  const { apis, decisions } = await status(project);
  return `${apis} APIs, ${decisions} decisions`;
}

test.each([
  ["decide", ({ project, write }) => decideFile(project, pairsFile(write, "pair"))],
  ["import", ({ project, write }) => importSources(project, [grown(write, 2)])],
  ["run", ({ project, write }) => run(project, { inputs: [grown(write, 2)] })],
])(
  "wherever %s stops, the project is as it was before or after, and the change can be made again",
  async (_name, change) => {
    const space = await started();
    const before = await sizesOf(space.project);
    const copies = (await statesDuring(space.project.folder, () => change(space))).map((folder) => openProject(folder));
    const after = await sizesOf(space.project);
    const states = [];
    for (const copy of copies) states.push(await sizesOf(copy));
    expect(copies.length).toBeGreaterThan(8);
    expect(new Set(states)).toEqual(new Set([before, after]));
    // This one has a half-written graph under its final name.
    const stopped = copies.find(({ folder }) =>
      readdirSync(join(folder, "graphs")).some(
        (file) => file.endsWith(".nq") && readFileSync(join(folder, "graphs", file), "utf8") === "half",
      ),
    );
    await change({ ...space, project: stopped });
    expect(await sizesOf(stopped)).toBe(after);
  },
);

test("real kills lose no acknowledged decision and leave no half change", async () => {
  const { folder, project, write } = await started();
  const random = seededRandom(7919);
  for (let round = 0; round < 6; round++) {
    const words = [
      ["decide", pairsFile(write, round)],
      ["import", grown(write, round)],
      ["run", grown(write, round)],
    ][round % 3];
    const before = await status(project);
    expect((await withFault(folder, "kill", 2 + Math.floor(random() * 10), words)).killed).toBe(true);
    const after = await status(project);
    expect([before.apis, SMALL_CATALOGUE.length + round]).toContain(after.apis);
    expect([before.decisions, before.decisions + 2]).toContain(after.decisions);
  }
  await run(project);
  expect(readdirSync(join(project.folder, "locks"))).toEqual([]);
});

test("a full disk, at whichever write, gives one message and leaves the project as it was", async () => {
  const { folder, project } = await started();
  const [manifest, files] = [manifestOf(project), readdirSync(join(project.folder, "graphs"))];
  let failures = 0;
  for (let at = 1; ; at += 3) {
    const { succeeded, stderr } = await withFault(folder, "full", at, ["accept", "Hostels", "Travel"]);
    if (succeeded) break;
    failures++;
    expect(stderr).toMatch(/^tagloom: Could not save .*no space left on device.*\n$/);
    expect([manifestOf(project), readdirSync(join(project.folder, "graphs"))]).toEqual([manifest, files]);
  }
  expect(failures).toBeGreaterThan(3);
  expect(await decisions(project)).toHaveLength(1);
});

test("writers that start at once take turns, and none's decision is lost", async () => {
  const { spawned, project } = await started();
  const labels = ["Jazz", "Blues", "Opera", "Folk"];
  const results = await Promise.all(labels.map((label) => spawned("add", label, "Music")));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect((await decisions(project)).map(({ child }) => child).sort()).toEqual(labels.sort());
});

test("a writer that will not wait is refused, while a reader goes ahead", async () => {
  const { project } = await started();
  const impatient = openProject(project.folder, { lockWaitMs: 0 });
  await project.change(async () => {
    await expect(run(impatient)).rejects.toThrow(`is being changed by process ${process.pid}`);
    expect((await status(impatient)).apis).toBe(9);
  });
});

test("a dead process's lock clears itself", async () => {
  const { project } = await started();
  const claim = `${spawnSync(process.execPath, ["-e", ""]).pid}_${encodeURIComponent(hostname())}_${crypto.randomUUID()}`;
  writeFileSync(join(project.folder, "locks", claim), "");
  await run(openProject(project.folder, { lockWaitMs: 0 }));
  expect(readdirSync(join(project.folder, "locks"))).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "so does the lock of a killed process that nobody has waited for",
  async () => {
    const { project } = await started();
    const parent = spawn("sh", ["-c", "sleep 0.1 & echo $!; exec sleep 60"]);
    const [pid] = await once(parent.stdout, "data");
    writeFileSync(
      join(project.folder, "locks", `${Number(pid)}_${encodeURIComponent(hostname())}_${crypto.randomUUID()}`),
      "",
    );
    await run(openProject(project.folder, { lockWaitMs: 20_000 })).finally(() => parent.kill());
    expect(readdirSync(join(project.folder, "locks"))).toEqual([]);
  },
);

test("a reader keeps its revision while a writer replaces it", async () => {
  const { project, write } = await started();
  const earlier = await openProject(project.folder).read();
  await importSources(project, [write("apis.jsonl", SMALL_CATALOGUE.slice(0, 2))]);
  expect([(await status(earlier)).apis, (await status(project)).apis]).toEqual([9, 2]);
});

test("a truncated derived graph is named by every command, and repair rebuilds it", async () => {
  const { cli, json, project } = await started();
  const before = await json("taxonomy");
  truncateSync(fileOf(project, "themes"), 100);
  for (const words of [["taxonomy"], ["run"], ["query", "ASK {}"]]) {
    expect(await cli(...words)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Graph themes is damaged: .*\.nq is cut short/),
    });
  }
  expect(await repair(project)).toEqual({ rebuilt: ["themes"], removed: [] });
  expect(await json("taxonomy")).toEqual(before);
});

test("altered decisions are named, and repair does not drop them unasked", async () => {
  const { project } = await started();
  await decidePairs(project, [{ child: "Hostels", parent: "Travel", verdict: "accept" }]);
  const file = fileOf(project, "decisions:is-a");
  writeFileSync(file, readFileSync(file, "utf8").replace("accept", "reject"));
  await expect(decisions(openProject(project.folder))).rejects.toThrow("Graph decisions:is-a is damaged");
  await expect(repair(project)).rejects.toThrow("cannot be rebuilt: decisions:is-a");
  expect((await repair(project, { dropSources: true })).removed).toEqual(["decisions:is-a"]);
});

test("damaged caches are computed again", async () => {
  const { project } = await started();
  const before = await taxonomy(project);
  const cache = join(project.folder, "cache");
  for (const file of readdirSync(cache)) truncateSync(join(cache, file), statSync(join(cache, file)).size >> 1);
  expect(await taxonomy(openProject(project.folder))).toEqual(before);
});

test("a lost manifest is damage, and no new project is started over the graphs", async () => {
  const { project, write } = await started();
  rmSync(join(project.folder, "manifest.json"));
  await expect(run(project, { inputs: [write("apis.jsonl", SMALL_CATALOGUE)] })).rejects.toThrow(
    "manifest.json is missing",
  );
});

test("a folder from a newer format version is refused untouched", async () => {
  const { cli, project, write } = workspace();
  mkdirSync(project.folder);
  writeFileSync(join(project.folder, "manifest.json"), '{"formatVersion":2}');
  const { code, stderr } = await cli("run", write("apis.jsonl", SMALL_CATALOGUE));
  expect([code, stderr]).toEqual([1, expect.stringContaining("is from a newer Tagloom")]);
  expect([readdirSync(project.folder), manifestOf(project)]).toEqual([["manifest.json"], '{"formatVersion":2}']);
});
