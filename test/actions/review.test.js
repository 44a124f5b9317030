import { beforeAll, expect, test } from "vitest";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { proposals } from "../../pipeline/actions/proposals.js";
import { placeElsewhere, reviewProgress } from "../../pipeline/actions/review.js";
import { run } from "../../pipeline/actions/run.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { tally } from "../../pipeline/collections.js";
import { spreadOut } from "../../pipeline/learner/ranking.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const { project } = workspace();
const isA = (child, parent, verdict = "accept") => ({ type: "is-a", verdict, child, parent });
const entry = async (label) => (await taxonomy(project)).find((each) => each.label === label);
const parentsOf = async () => new Map((await taxonomy(project)).map(({ iri, broader }) => [iri, `${broader}`]));

beforeAll(() => run(project, { inputs: [EXAMPLE_CATALOGUE] }));

test("one queue has every sort of question, the greatest gain first, each once", async () => {
  const queue = await proposals(project, { top: 600 });
  const gains = queue.map(({ gain }) => gain);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  expect(new Set(queue.map(({ id }) => id)).size).toBe(queue.length);
  expect(queue.map(({ type }) => type)).toEqual(expect.arrayContaining(["is-a", "same", "link", "tag"]));
  expect(queue.map(({ standing }) => standing)).toEqual(expect.arrayContaining(["edge", "grouping", "link"]));
  expect(queue.slice(0, 30).filter(({ remark }) => remark === "A new term")).toEqual([]);
  const links = await proposals(project, { top: 3, type: ["link"] });
  expect(links.map(({ id }) => id)).toEqual(queue.flatMap(({ id, type }) => (type === "link" ? id : [])).slice(0, 3));
  await expect(proposals(project, { type: ["edge"] })).rejects.toThrow("--type must be among is-a");
});

test("a card counts the APIs and the concepts of the child's branch", async () => {
  for (const { child, apis, concepts } of await proposals(project, { top: 5, type: ["is-a"] })) {
    expect(apis).toBe((await entry(child)).branchApis);
    expect(concepts).toBe((await taxonomy(project, { under: child })).length);
  }
});

test("every sort can be answered either way, and is then not asked again", async () => {
  const all = await proposals(project, { top: 600 });
  const sorts = [...new Map(all.toReversed().map((one) => [`${one.type} ${one.standing}`, one])).values()];
  for (const verdict of ["accept", "reject"]) {
    await decide(
      project,
      sorts.map(({ ruling }) => ({ ...ruling, verdict })),
    );
    const left = (await proposals(project, { top: 600 })).map(({ id }) => id);
    expect(sorts.filter(({ id }) => left.includes(id))).toEqual([]);
    await undo(project);
  }
});

test("decisions and a run change no edge of a concept that they do not name", async () => {
  const before = await parentsOf();
  const asked = await proposals(project, { top: 20, type: ["is-a"] });
  await decide(
    project,
    asked.map(({ ruling }, at) => ({ ...ruling, verdict: at % 2 ? "accept" : "reject" })),
  );
  await run(project);
  const named = asked.map(({ childIri }) => childIri);
  expect(
    [...(await parentsOf())].filter(([iri, parents]) => !named.includes(iri) && before.get(iri) !== parents),
  ).toEqual([]);
  await undo(project);
});

test("a run after a merge and a drop changes no edge", async () => {
  const merge = { type: "same", verdict: "accept", concept: "Maps", into: "Geocoding" };
  await decide(project, [merge, { type: "concept", verdict: "reject", concept: "Media" }]);
  const before = await parentsOf();
  await run(project);
  expect(await parentsOf()).toEqual(before);
  await undo(project);
  await run(project);
});

test("the next best parents can be accepted once the first is rejected", async () => {
  const { child, ruling, alternatives } = (await proposals(project, { machineMade: true })).find(
    (one) => one.alternatives.length > 1,
  );
  for (const { parentIri, ruling: next } of alternatives) {
    const { warnings } = await decide(project, [{ ...ruling, verdict: "reject" }, next]);
    expect([warnings, (await entry(child)).broader]).toEqual([[], [parentIri]]);
    await undo(project);
  }
});

test("another parent rejects the proposed one, unless it lies under that", async () => {
  await decide(project, [isA("Public Transit", "Transport")]);
  const verdicts = async (parent) => {
    const { recorded } = await placeElsewhere(project, isA("tram", "Transport"), parent);
    await undo(project);
    return recorded.map((decision) => `${decision.verdict} ${decision.parent}`);
  };
  expect(await verdicts("Public Transit")).toEqual(["accept Public Transit"]);
  expect(await verdicts("Sports")).toEqual(["reject Transport", "accept Sports"]);
  await undo(project);
});

test("the reviewed share counts the taggings of what a person placed, and not an agent", async () => {
  const taggings = (await taxonomy(project)).reduce((sum, { apis }) => sum + apis, 0);
  await decide(project, [isA("Hotels", "Travel")]);
  await decide(project, [isA("Music", "Media")], { agent: "bot" });
  expect(await reviewProgress(project)).toEqual({ taggings, reviewed: (await entry("Hotels")).apis });
});

test("no key floods the queue, even when it is read one question at a time", () => {
  const items = [
    ...Array(100).fill({ key: "patient", gain: 0.9 }),
    ...Array.from("abcdefghij", (key) => ({ key, gain: 0.5 })),
  ];
  const firstOf = (asked) => spreadOut(items, ({ key }) => key, 5, asked).map(({ key }) => key);
  expect(tally(firstOf().slice(0, 15)).get("patient")).toBe(5);
  expect(firstOf(new Map([["patient", 5]]))[0]).toBe("a");
});
