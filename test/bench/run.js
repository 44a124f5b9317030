// npm run bench -- [--sizes small,usual,large] [--only core,server] [--catalogue FILE] [--json FILE]
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packageFile } from "../../dist/package-files.js";
import { generateCatalogue } from "./generate-catalogue.js";
import { Bench } from "./harness.js";

const SIZES = {
  small: () => packageFile("examples/public-apis.csv"),
  usual: (folder) => generateCatalogue(join(folder, "usual.jsonl"), 15_000, 1_000),
  large: (folder) => generateCatalogue(join(folder, "large.jsonl"), 150_000, 10_000),
  // Past the embedded store's limit: it needs --store.
  huge: (folder) => generateCatalogue(join(folder, "huge.jsonl"), 500_000, 20_000),
};

const text = { type: "string" };
const { values } = parseArgs({
  options: { sizes: text, only: text, store: text, json: text, catalogue: { ...text, multiple: true } },
});
const given = (values.catalogue ?? []).map((path) => [basename(path), () => resolve(path)]);
const sizes = values.sizes?.split(",") ?? (given.length ? [] : ["small", "usual", "large"]);
const unknown = sizes.find((size) => !SIZES[size]);
if (unknown) throw new Error(`No size is named ${unknown}. Use ${Object.keys(SIZES).join(", ")}.`);

const names = readdirSync(new URL(".", import.meta.url)).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const chosen = names.filter((name) => values.only?.split(",").includes(name) ?? true);
const benchmarks = await Promise.all(chosen.map((name) => import(`./${name}.bench.js`)));

const results = [];
function report(result) {
  results.push(result);
  const { size, feature, via, seconds, megabytes, ...others } = result;
  const time =
    seconds === undefined ? "" : seconds < 0.1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
  const rest = Object.entries(others).map(
    ([name, value]) => `${name}=${typeof value === "number" ? +value.toPrecision(4) : value}`,
  );
  const memory = megabytes ? `${Math.round(megabytes)} MB` : "";
  console.log(size.padEnd(8), feature.padEnd(44), via.padEnd(8), time.padStart(9), memory.padStart(8), ...rest);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
const scratch = mkdtempSync(join(tmpdir(), "tagloom-bench-"));
try {
  for (const [index, [size, make]] of [...sizes.map((size) => [size, SIZES[size]]), ...given].entries()) {
    const folder = join(scratch, `${index}`);
    mkdirSync(folder);
    const bench = new Bench({ size, catalogue: make(folder), folder }, report);
    await bench.command("run, first", ["run", bench.catalogue, ...(values.store ? ["--store", values.store] : [])]);
    for (const benchmark of benchmarks) if (!benchmark.once || index === 0) await benchmark.default(bench);
    rmSync(folder, { recursive: true });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
  if (values.json) writeFileSync(values.json, JSON.stringify(results, null, 1));
}
