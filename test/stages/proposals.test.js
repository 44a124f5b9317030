import { beforeAll, describe, expect, test } from "vitest";
import { acceptAbove } from "../../pipeline/actions/accept-above.js";
import { decide, undo } from "../../pipeline/actions/decide.js";
import { documents, documentWithMentions } from "../../pipeline/actions/documents.js";
import { grow } from "../../pipeline/actions/grow.js";
import { proposals } from "../../pipeline/actions/proposals.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { GARDEN_DOCUMENTS, GARDEN_ONTOLOGY, garden } from "../support/garden.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const pairsOf = (found) => found.map(({ child, parent }) => `${child} < ${parent}`);
const ruling = (child, parent, verdict = "accept") => ({ type: "is-a", child, parent, verdict });

describe("an ontology and documents", () => {
  let project;
  let json;
  const all = (learner) => proposals(project, { top: 500, learner });
  beforeAll(async () => {
    ({ project, json } = await garden());
  });

  test("new terms come in the singular, under their most specific parent, with the sentence that says so", async () => {
    const found = await proposals(project, { top: 4 });
    expect(pairsOf(found)).toEqual(expect.arrayContaining(["birch < tree", "parsley < herb"]));
    expect(found.map(({ parent }) => parent)).not.toContain("plant");
    for (const { child, evidence, signals } of found) {
      expect(signals.length).toBeGreaterThan(0);
      const [{ document, quote, start, reason }] = evidence;
      expect((await documentWithMentions(project, document)).text.slice(start, start + quote.length)).toBe(quote);
      if (child === "birch" || child === "parsley") expect(reason).toBe("stated");
    }
  });

  test.each(["logistic", "pol"])(
    "%s proposes nothing implied, cyclic or rejected, and undo restores the ranking",
    async (learner) => {
      const before = await all(learner);
      expect(pairsOf(before)).toEqual(expect.arrayContaining(["birch < plant", "willow < tree"]));
      await decide(project, [ruling("birch", "tree"), ruling("willow", "plant", "reject")]);
      const after = pairsOf(await all(learner));
      for (const closed of ["birch < tree", "birch < plant", "tree < birch", "willow < plant", "willow < tree"])
        expect(after).not.toContain(closed);
      await undo(project);
      expect(await all(learner)).toEqual(before);
    },
  );

  test("the order of decisions does not matter, and decisions move the probabilities", async () => {
    const rulings = [ruling("birch", "tree"), ruling("thyme", "herb", "reject"), ruling("willow", "tree")];
    const alder = (found) => found.find(({ child, parent }) => child === "alder" && parent === "tree").probability;
    const [before, rankings] = [await all(), []];
    for (const ordered of [rulings, rulings.toReversed()]) {
      await decide(project, ordered);
      rankings.push(await all());
      await undo(project);
    }
    expect(rankings[0]).toEqual(rankings[1]);
    expect(alder(rankings[0])).toBeGreaterThan(alder(before));
  });

  test("every proposal on a page can be accepted together", async () => {
    const found = await all();
    expect(
      (
        await decide(
          project,
          found.map(({ ruling }) => ruling),
        )
      ).recorded,
    ).toHaveLength(found.length);
    await undo(project);
  });

  test("a term that is no concept is not proposed, and an instance is no parent", async () => {
    await decide(project, [
      { type: "concept", verdict: "reject", concept: "parsley" },
      { ...ruling("birch", "tree"), kind: "instance-of" },
    ]);
    expect((await all()).filter(({ child, parent }) => child === "parsley" || parent === "birch")).toEqual([]);
    await undo(project);
  });

  test("bulk acceptance takes the pairs above the probability, less those that the others imply", async () => {
    const above = pairsOf(await proposals(project, { top: 500, threshold: 0.2 }));
    expect(above).toEqual(expect.arrayContaining(["birch < tree", "birch < plant"]));
    const recorded = pairsOf((await acceptAbove(project, 0.2)).recorded);
    expect(above).toEqual(expect.arrayContaining(recorded));
    expect(recorded).toContain("birch < tree");
    expect(recorded).not.toContain("birch < plant");
    await undo(project);
  });

  test("stored proposals are assertions with quotes, never edges, and go at the next change", async () => {
    const rows = async (query) => (await json("query", query)).results.bindings;
    await json("proposals", "--store");
    expect((await rows("proposals")).find(({ child }) => child.value === "birch").quote.value).toMatch(/birch/i);
    expect(
      await rows(
        'SELECT * { ?one tl:status "proposed" ; tl:child ?child ; tl:parent ?parent . ?child skos:broader ?parent }',
      ),
    ).toEqual([]);
    await decide(project, [ruling("birch", "tree")]);
    expect(await rows("proposals")).toEqual([]);
    await undo(project);
  });

  test("documents are listed, and their concepts marked", async () => {
    expect(await documents(project, { search: "KITCHEN" })).toMatchObject({ total: 1, documents: [{ id: "kitchen" }] });
    const { text, mentions } = await documentWithMentions(project, "kitchen");
    expect(text).toBe(GARDEN_DOCUMENTS[2].text);
    expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(["herbs", "basil", "Basil", "herbs"]);
  });

  test.each([{ top: 0 }, { top: 1.5 }, { threshold: 2 }, { learner: "toString" }, { concept: "zebra" }])(
    "%o is refused",
    (options) => expect(proposals(project, options)).rejects.toMatchObject({ name: "TagloomError" }),
  );
});

test("the user-less mode adds marked concepts, which decisions outrank and outlive", async () => {
  const { project } = await garden();
  const origins = async () =>
    Object.fromEntries(
      (await taxonomy(project)).map(({ label, origin, edges }) => [
        label,
        [origin, ...edges.map((edge) => edge.origin)].join(" "),
      ]),
    );
  const before = await origins();
  await grow(project, 0.3);
  expect(await origins()).toMatchObject({
    ...before,
    birch: "machine machine",
    parsley: "machine machine",
    thyme: "machine machine",
  });

  const unreviewed = await proposals(project, { machineMade: true });
  const rulingOn = (label) => unreviewed.find(({ child }) => child === label).ruling;
  await decide(project, [rulingOn("birch"), { ...rulingOn("thyme"), verdict: "reject" }]);
  expect(await origins()).not.toHaveProperty("thyme");
  await grow(project);
  expect(await origins()).not.toHaveProperty("thyme");
  await grow(project, null);
  expect(await origins()).toEqual({ ...before, birch: "decision decision" });
});

test("a closed vocabulary's unmatched tags are proposed, each until it is decided", async () => {
  const { project, write, json } = workspace();
  const apis = ["Red Oak", "Red Oak", "Compost", "oak"].map((tag, index) => ({
    id: `api${index}`,
    description: "Serves garden data.",
    tags: [tag, "tree"],
  }));
  await json("import", write("garden.ttl", GARDEN_ONTOLOGY), "--as", "ontology");
  await json("run", write("apis.jsonl", apis), "--closed-vocabulary");
  const found = await proposals(project, { top: 50 });
  const [redOak, compost] = [
    found.find(({ child, parent }) => child === "Red Oak" && parent === "oak"),
    found.find(({ child, type }) => child === "Compost" && type === "concept"),
  ];
  await decide(project, [redOak.ruling, { ...compost.ruling, verdict: "reject" }]);
  expect((await taxonomy(project)).find(({ label }) => label === "Red Oak")).toMatchObject({
    apis: 2,
    broader: [redOak.parentIri],
  });
  expect(
    (await proposals(project, { top: 50 })).filter(({ child, type }) => child === "Compost" || type === "concept"),
  ).toEqual([]);
});

test("a catalogue needs no run, and a rejected synonym is not asked about again", async () => {
  const { project, json } = workspace();
  await json("import", EXAMPLE_CATALOGUE);
  const found = await proposals(project, { top: 100 });
  expect(pairsOf(found)).toContain("Hotels < Travel");
  const same = found.find(({ type }) => type === "same");
  await decide(project, [{ ...same.ruling, verdict: "reject" }]);
  expect((await proposals(project, { top: 100 })).map(({ id }) => id)).not.toContain(same.id);
});

test("a quote about tags is the sentence that has their words", async () => {
  const { project, write, json } = workspace();
  const apis = [
    ["Gadgets", "Klip is a dashboard. It hosts small gadgets."],
    ["Gadgets", "Panel is a toolbar."],
    ["Widgets", "Gizmo is a gallery. Embed a widget anywhere."],
  ].map(([tag, description], at) => ({ id: `extra${at}`, description, tags: [tag, "Desktop"] }));
  await json("import", EXAMPLE_CATALOGUE, write("extra.jsonl", apis));
  const found = await proposals(project, { top: 300 });
  const quotes = found.flatMap(({ child, parent, evidence }) =>
    evidence.filter(({ reason }) => reason === "tagged").map((passage) => ({ ...passage, child, parent })),
  );
  expect(quotes.map(({ quote }) => quote)).toContain("It hosts small gadgets.");
  for (const { document, quote, start, child, parent } of quotes) {
    expect(quote.toLowerCase()).toMatch(new RegExp(`${child.slice(0, 3)}|${parent.slice(0, 3)}`.toLowerCase()));
    expect((await documentWithMentions(project, document)).text.slice(start, start + quote.length)).toBe(quote);
  }
});

test("a quote from a document with no title is credited to its id", async () => {
  const { project, write, json } = workspace();
  await json("import", write("garden.ttl", GARDEN_ONTOLOGY), "--as", "ontology");
  await json("import", write("notes.txt", "We planted trees such as oaks and birches."), "--as", "documents");
  expect((await proposals(project, { top: 1 }))[0].evidence[0].title).toBe("notes.txt");
});

test("growing lists its own edges, not those that `run` learned", async () => {
  const { project, json } = workspace();
  await json("run", EXAMPLE_CATALOGUE);
  expect(await proposals(project, { machineMade: true })).not.toEqual([]);
  expect(await grow(project, 0.999)).toEqual([]);
});
