// A benchmark file exports `default async function (bench)`. It is called once for each catalogue with a `Bench`
// whose project has been run, unless it also exports `once = true`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const REPORT_MEMORY = new URL("./report-memory.js", import.meta.url).href;

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export class Bench {
  /** `catalogue` is a file's path and `size` its name; `folder` is scratch space, which holds the project. */
  constructor({ size, catalogue, folder }, onResult) {
    Object.assign(this, { size, catalogue, folder, projectFolder: join(folder, "tagloom-project"), onResult });
  }

  /** Records a figure that was measured in some other way. `via` is "command", "library", "http" or "browser". */
  record(feature, via, figures) {
    this.onResult({ size: this.size, feature, via, ...figures });
  }

  /** Times a command from process start, with its peak memory, and gives what it printed. */
  async command(feature, words, { repeat = 1 } = {}) {
    const runs = [];
    for (let round = 0; round < repeat; round++) runs.push(await this.spawn(words));
    const seconds = quantile(
      runs.map((run) => run.seconds),
      0.5,
    );
    this.record(feature, "command", { seconds, megabytes: Math.max(...runs.map((run) => run.megabytes)) });
    return runs[0].stdout;
  }

  /** Runs a command without recording it. */
  async spawn(words) {
    const start = performance.now();
    const child = spawn(process.execPath, ["--import", REPORT_MEMORY, CLI, ...words], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    const output = [[], [], []];
    for (const [index, chunks] of output.entries()) child.stdio[index + 1].on("data", (chunk) => chunks.push(chunk));
    const [code] = await once(child, "close");
    const seconds = (performance.now() - start) / 1000;
    const [stdout, stderr, kilobytes] = output.map((chunks) => Buffer.concat(chunks).toString());
    if (code !== 0) throw new Error(`tagloom ${words.join(" ")} failed: ${stderr}`);
    return { seconds, megabytes: Number(kilobytes) / 1024, stdout };
  }

  /** Times a call in this process: the median of `repeat` calls after one that warms it up. */
  async warm(feature, via, call, { repeat = 11 } = {}) {
    await call(0);
    const times = [];
    for (let round = 1; round <= repeat; round++) {
      const start = performance.now();
      await call(round);
      times.push((performance.now() - start) / 1000);
    }
    this.record(feature, via, { seconds: quantile(times, 0.5) });
  }
}
