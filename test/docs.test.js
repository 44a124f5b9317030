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

async function bash(script, cwd) {
  const running = promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    cwd,
    env: { ...process.env, CLI },
  });
  running.child.stdin.end();
  return (await running).stdout;
}

test("the commands of the README work, each in its own process", async () => {
  const script = `tagloom() { node "$CLI" "$@"; }\nnpx() { "$@"; }\n${commandsOf("README.md").join("")}echo finished`;
  expect(await bash(script, copyOfPrepared().folder)).toMatch(/finished\n$/);
});

test.each(pages.slice(1).filter((page) => commandsOf(page).length))("the commands of %s work", async (page) => {
  const { folder, cli, write } = copyOfPrepared();
  for (const line of commandsOf(page)
    .join("")
    .split(/(?<!\\)\n/)) {
    const [, command, file] = /^(?:npx )?tagloom (.*?)(?: > (\S+))?(?: +# .*)?$/s.exec(line) ?? [];
    // The shell runs any other line, and parts a command's words.
    const words = await bash(command ? `printf '%s\\0' ${command}` : line, folder);
    if (!command) continue;
    const { code, stdout, stderr } = await cli(...words.split("\0").slice(0, -1));
    expect(code, `${line}\n${stderr}`).toBe(0);
    if (file) write(file, stdout);
  }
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
