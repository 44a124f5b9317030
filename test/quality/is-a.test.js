import { beforeAll, expect, test } from "vitest";
import { Judge, OWN_LABELS, readGold } from "../../build/fit/gold.js";
import { decide } from "../../pipeline/actions/decide.js";
import { proposals } from "../../pipeline/actions/proposals.js";
import { run } from "../../pipeline/actions/run.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

// The example is among the catalogues that the weights are fitted on. These floors catch a change that spoils the
// results; they do not say how good the results are elsewhere.

async function judged(project, gold = OWN_LABELS) {
  const entries = await taxonomy(project);
  const judge = new Judge(
    readGold(gold),
    entries.map(({ iri, label, altLabels }) => ({ iri, labels: [label, ...altLabels] })),
  );
  const edges = entries.flatMap(({ iri, broader }) => broader.map((parent) => ({ child: iri, parent })));
  return { judge, entries, ...judge.score(edges) };
}

const { project } = workspace();
beforeAll(() => run(project, { inputs: [EXAMPLE_CATALOGUE] }));

test("the example's edges are mostly right, and place most tags", async () => {
  const { precision, coverage } = await judged(project);
  expect(precision).toBeGreaterThan(0.75);
  expect(coverage).toBeGreaterThan(0.66);
});

test("so are those found without the references", async () => {
  const bare = workspace({ references: false }).project;
  await run(bare, { inputs: [EXAMPLE_CATALOGUE] });
  const { f } = await judged(bare);
  expect(f).toBeGreaterThan(0.7);
});

test("a bare list of everyday things is arranged", async () => {
  const gold = OWN_LABELS.replace("broader-tags", "everyday-things");
  const space = workspace();
  const rows = readGold(gold).labels.map((label, at) => `<urn:thing:${at}> skos:prefLabel "${label}" .`);
  const list = space.write("list.ttl", ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> .", ...rows].join("\n"));
  await run(space.project, { inputs: [list], as: "ontology" });
  const { f } = await judged(space.project, gold);
  expect(f).toBeGreaterThan(0.82);
});

test("each round of right answers improves the tree", async () => {
  const scores = [];
  for (let round = 0; round <= 3; round++) {
    const { judge, f } = await judged(project);
    scores.push(f);
    const asked = await proposals(project, { top: 20, type: ["is-a"] });
    await decide(
      project,
      asked.map(({ ruling }) => ({
        ...ruling,
        verdict: judge.verdict(ruling.child, ruling.parent) ? "accept" : "reject",
      })),
    );
  }
  expect(scores).toEqual(scores.toSorted());
  expect(scores[3] - scores[0]).toBeGreaterThan(0.06);
});
