import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decide, undo } from "../../dist/actions/decide.js";
import { search } from "../../dist/actions/search.js";
import { similar } from "../../dist/actions/similar.js";
import { suggest, suggestionQueue } from "../../dist/actions/suggest.js";
import { readApis } from "../../dist/graphs/apis.js";
import { openProject } from "../../dist/store/project.js";

const BATCH = 5000;
const DECISIONS = 5;

export default async function (bench) {
  const project = openProject(bench.projectFolder);
  const apis = await readApis(await project.read());
  const sample = (round) => apis[(round * 7919) % apis.length];
  const query = (round) => sample(round).tags[0] ?? "data";

  const commands = {
    suggest: ["suggest", "--json", "--", sample(1).description],
    similar: ["similar", "--json", sample(1).iri],
    search: ["search", "--json", "--", query(1)],
  };
  for (const [name, words] of Object.entries(commands)) {
    await bench.command(name === "suggest" ? "suggest, with training" : `${name}, first time`, words);
    await bench.command(name, words, { repeat: 3 });
  }
  await bench.command("duplicates", ["duplicates", "--json"]);
  await bench.command("suggest, placing the untagged APIs", ["suggest", "--place", "--json"]);
  await bench.command("audit", ["audit", "--json"]);
  await bench.command("evaluate", ["evaluate", "--json"]);

  const batch = Array.from({ length: BATCH }, (_, round) => sample(round));
  const input = join(bench.folder, "batch.json");
  writeFileSync(input, JSON.stringify(batch.map(({ name, description }) => ({ name, description }))));
  await bench.command(`suggest, ${BATCH} texts`, ["suggest", "--input", input, "--json"]);
  await bench.warm(`suggest, ${BATCH} texts`, "library", () => suggest(project, batch), { repeat: 3 });
  await bench.warm("suggest", "library", (round) => suggest(project, [sample(round)]));
  await bench.warm("similar", "library", (round) => similar(project, { api: sample(round).iri }));
  await bench.warm("search", "library", (round) => search(project, query(round)));

  let queue = await suggestionQueue(project);
  let [made, seconds] = [0, 0];
  for (; made < DECISIONS && queue.length > 0; made++) {
    const [{ api, concept, label }] = queue;
    await decide(project, [{ type: "tag", verdict: "accept", api: api.iri, concept: concept ?? label }]);
    const start = performance.now();
    queue = await suggestionQueue(project);
    seconds += (performance.now() - start) / 1000;
  }
  if (made) bench.record("suggestions after a decision", "library", { seconds: seconds / made });
  for (; made > 0; made--) await undo(project);
}
