import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageFile } from "../../pipeline/package-files.js";
import { openProject } from "../../pipeline/store/project.js";
import { cleanUps } from "./clean-up.js";
import { runInProcess } from "./in-process.js";

export const CLI = packageFile("dist/cli/main.js");
export const EXAMPLE_CATALOGUE = packageFile("examples/public-apis.csv");

/** A scratch folder with a project that is not yet created. It is removed after the test file. */
export function workspace(options) {
  const folder = mkdtempSync(join(tmpdir(), "tagloom-"));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  const project = openProject(join(folder, "tagloom-project"), options);

  /** Writes text, or an array as JSON Lines, and gives the path. */
  function write(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Array.isArray(content) ? content.map((row) => `${JSON.stringify(row)}\n`).join("") : content);
    return path;
  }

  /** Runs a command in the folder, and gives { code, stdout, stderr }. The unit tests run it in their own process. */
  const cli = (...words) => (process.env.COMMANDS_IN_PROCESS ? runInProcess(folder, words) : spawned(...words));

  /** The same in a process of its own, which takes many times as long. */
  const spawned = (...words) =>
    new Promise((resolve) => {
      const child = execFile(
        process.execPath,
        [CLI, ...words],
        { cwd: folder, maxBuffer: 1 << 28 },
        (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
      child.stdin.end();
    });

  /** Runs a command that must succeed, with --json. */
  async function json(...words) {
    const { code, stdout, stderr } = await cli(...words, "--json");
    if (code !== 0) throw new Error(`tagloom ${words.join(" ")} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  return { folder, project, write, cli, spawned, json };
}
