import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decideOutline, decidePairs, edit, importSources, openProject, outline } from "../../dist/index.js";

export const once = true;

const HEAD = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .\n";
const range = (length) => Array.from({ length }, (_, at) => at);
const accepting = (child, parent) => ({ child: `c${child}`, parent: `c${parent}`, verdict: "accept" });

/** Each shape at two sizes, ten times apart, so that a cost that grows faster than the job shows. */
export default async function (bench) {
  let projects = 0;
  async function thesaurus(size, parentOf) {
    const file = join(bench.folder, "terms.ttl");
    writeFileSync(
      file,
      HEAD +
        range(size)
          .map((at) => `:c${at + 1} skos:broader :c${parentOf(at)} .`)
          .join("\n"),
    );
    const project = openProject(join(bench.folder, `decisions-${projects++}`));
    await importSources(project, [file], { as: "ontology" });
    return project;
  }
  async function timed(feature, work) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    bench.record(feature, "library", { seconds: (user + system) / 1e6 });
  }

  for (const size of [2_000, 20_000]) {
    const project = await thesaurus(3 * size, () => 0);
    const moves = range(size).map((at) => ({ edit: "move", concept: `c${at + 2}`, parent: `c${1 + (at >> 2)}` }));
    const merges = range(size).map((at) => ({
      edit: "merge",
      concept: `c${2 * size + at}`,
      into: `c${1 + (at >> 1)}`,
    }));
    const drops = range(size / 2).map((at) => ({ edit: "drop", concept: `c${2 * at + 2}` }));
    for (const edits of [moves, merges, drops])
      await timed(`${edits[0].edit}, ${edits.length} in one batch`, () => edit(project, edits));
    const { folder } = project;
    await timed(`accept, after ${2.5 * size} decisions`, () =>
      decidePairs(openProject(folder), [accepting(size + 9, 1)]),
    );
    await timed(`outline of ${1.5 * size}, there and back`, async () => decideOutline(project, await outline(project)));
  }
  for (const depth of [1_000, 10_000]) {
    const project = await thesaurus(depth, (at) => at);
    await timed(`accept, ${depth} deep`, () => decidePairs(project, [accepting("new", depth)]));
    const chain = range(depth).map((at) => accepting(`n${at + 1}`, `n${at}`));
    await timed(`accept a chain of ${depth}`, () => decidePairs(project, chain));
    const refusals = range(depth / 10).map((at) => ({ ...accepting(`n${10 * at + 5}`, 10 * at), verdict: "reject" }));
    await timed(`reject ${refusals.length}, ${depth} deep`, () => decidePairs(project, refusals));
  }
}
