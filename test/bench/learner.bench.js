import { decide, undo } from "../../dist/actions/decide.js";
import { proposals } from "../../dist/actions/proposals.js";
import { openProject } from "../../dist/store/project.js";
import { quantile } from "./harness.js";

const DECISIONS = 21;

export default async function (bench) {
  await bench.command("proposals, the first time", ["proposals"]);
  await bench.command("proposals", ["proposals"], { repeat: 3 });
  await bench.command("proposals --learner pol, with the SVD", ["proposals", "--learner", "pol"]);
  await bench.command("proposals --learner pol", ["proposals", "--learner", "pol"], { repeat: 3 });

  const project = openProject(bench.projectFolder);
  const [times, decided] = [[], []];
  let [next] = await proposals(project, { top: 1 });
  while (next && times.length < DECISIONS) {
    const { recorded } = await decide(project, [{ ...next.ruling, verdict: times.length % 2 ? "reject" : "accept" }]);
    decided.push(...recorded.map(({ id }) => id));
    const start = performance.now();
    [next] = await proposals(project, { top: 1 });
    times.push((performance.now() - start) / 1000);
  }
  if (decided.length === 0) return;
  bench.record("a new ranking after a decision", "library", { seconds: quantile(times, 0.5) });
  await undo(project, decided);

  const merge = (await proposals(project, { top: 20, type: ["same"] })).find(({ standing }) => !standing);
  if (!merge) return;
  await decide(project, [merge.ruling]);
  const start = performance.now();
  await proposals(project, { top: 1 });
  bench.record("a new ranking after a merge", "library", { seconds: (performance.now() - start) / 1000 });
  await undo(project);
}
