// Runs the examples of the README and of each page in docs/, in a project where the example catalogue has been run.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../pipeline/package-files.js";
import { CLI, EXAMPLE_CATALOGUE, workspace } from "./support/project.js";

const pages = [
  "README.md",
  ...readdirSync(packageFile("docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(packageFile(page), "utf8");
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const commandsOf = (page) =>
  blocksOf(page, "sh").filter((code) => /^(npx )?tagloom /m.test(code) && !/^npm /m.test(code));

const prepared = workspace();
beforeAll(() => prepared.json("run", EXAMPLE_CATALOGUE));

function copyOfPrepared() {
  const space = workspace();
  cpSync(prepared.project.folder, space.project.folder, { recursive: true });
  cpSync(packageFile("examples"), join(space.folder, "examples"), { recursive: true });
  return space;
}

test.each(pages.filter((page) => commandsOf(page).length))("the commands of %s work", async (page) => {
  const script = `set -euo pipefail\ntagloom() { node "$CLI" "$@"; }\nnpx() { "$@"; }\n${commandsOf(page).join("")}echo finished`;
  const options = { cwd: copyOfPrepared().folder, env: { ...process.env, CLI }, maxBuffer: 1 << 28 };
  const running = promisify(execFile)("bash", ["-c", script], options);
  running.child.stdin.end();
  expect((await running).stdout).toMatch(/finished\n$/);
});

test.each(pages.filter((page) => blocksOf(page, "js").length))("the programs of %s work", async (page) => {
  const { folder, write } = copyOfPrepared();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(packageFile(""), join(folder, "node_modules", "tagloom"));
  for (const code of blocksOf(page, "js")) {
    const { stderr } = await promisify(execFile)(process.execPath, [write("example.mjs", code)], { cwd: folder });
    expect(stderr).toBe("");
  }
});

test.each(pages)("the links of %s lead to files", (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(packageFile(join(dirname(page), target))))).toEqual([]);
});
