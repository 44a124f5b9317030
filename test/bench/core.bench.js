import { decidePairs, openProject, select, taxonomy, undo } from "../../dist/index.js";

const NARROWER = "SELECT ?label WHERE { ?concept skos:broader+ ?top ; skos:prefLabel ?label }";

export default async function (bench) {
  const repeat = ["large", "huge"].includes(bench.size) ? 1 : 5;
  await bench.command("--help", ["--help"], { repeat: 5 });
  await bench.command("run, nothing changed", ["run", bench.catalogue], { repeat: 5 });
  const concepts = JSON.parse(await bench.command("taxonomy", ["taxonomy", "--json"], { repeat }));
  const top = concepts[0].iri;
  await bench.command("query, the taxonomy", ["query", NARROWER, "--bind", `top=${top}`], { repeat });
  await bench.command("query, commonest tags", ["query", "commonest-tags"], { repeat });
  await bench.command("export, Turtle", ["export", "--out", "all.ttl"]);
  await bench.command("export, N-Quads", ["export", "--out", "all.nq"]);

  // A common tag that is elsewhere, so that the decision does change the topics.
  const child = concepts.slice(5).find(({ broader }) => !broader.includes(top)).iri;
  await bench.command("accept", ["accept", child, top]);
  await bench.command("run, after one decision", ["run"]);
  await bench.command("undo", ["undo"]);
  await bench.spawn(["run"]);

  const project = openProject(bench.projectFolder);
  await bench.warm("taxonomy", "library", () => taxonomy(project));
  await bench.warm("query, the taxonomy", "library", () => select(project, NARROWER, { bind: { top: { iri: top } } }));
  const decideOrUndo = (round) =>
    round % 2 ? undo(project) : decidePairs(project, [{ child, parent: top, verdict: "accept" }]);
  await bench.warm("accept or undo", "library", decideOrUndo);
  await project.close();
  await bench.spawn(["run"]);
}
