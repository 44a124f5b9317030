import { describe, expect, test } from "vitest";
import { corpus } from "../../pipeline/actions/corpus.js";
import { decide } from "../../pipeline/actions/decide.js";
import { edit } from "../../pipeline/actions/edits.js";
import { evaluateTopics } from "../../pipeline/actions/evaluate.js";
import { publicWorkingView } from "../../pipeline/actions/public-view.js";
import { run } from "../../pipeline/actions/run.js";
import { inferTopics, topics, topicsOfApi } from "../../pipeline/actions/topics.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const SUBJECTS = {
  travel: "trip journey holiday",
  hotels: "room guest holiday",
  hostels: "bunk guest holiday",
  music: "song album artist",
  radio: "song station listener",
  money: "cash bank credit",
};

const catalogue = Object.entries(SUBJECTS).flatMap(([tag, description]) =>
  [1, 2, 3].map((number) => ({ id: `${tag}${number}`, description, tags: [tag] })),
);

/** A thesaurus of every subject, from edges such as "hotels<travel". */
function thesaurus(edges) {
  const pairs = edges.split(" ").map((edge) => edge.split("<"));
  const names = new Set([...Object.keys(SUBJECTS), ...pairs.flat()]);
  return [
    "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .",
    ...[...names].map((name) => `:${name} a skos:Concept ; skos:prefLabel "${name}" .`),
    ...pairs.map(([child, parent]) => `:${child} skos:broader :${parent} .`),
  ].join("\n");
}

async function projectWith(edges, rows = catalogue) {
  const space = workspace({ references: false });
  await run(space.project, { inputs: [space.write("thesaurus.ttl", thesaurus(edges))], as: "ontology" });
  await run(space.project, { inputs: [space.write("apis.jsonl", rows)] });
  const groupsAt = async (count) => {
    await run(space.project, { settings: { topics: count } });
    return (await topics(space.project)).map(({ label, tags }) => `${label}: ${tags.toSorted().join(" ")}`).sort();
  };
  return { ...space, groupsAt };
}

describe("Algorithm 1", () => {
  const TREE = "hostels<lodging lodging<hotels hotels<travel radio<music travel<thing music<thing money<thing";

  test("passes through concepts that are no tags, and keeps the highest that is", async () => {
    const { groupsAt } = await projectWith(TREE);
    expect(await groupsAt(3)).toEqual(["money: money", "music: music radio", "travel: hostels hotels travel"]);
    expect(await groupsAt(4)).toEqual([
      "hotels: hostels hotels",
      "money: money",
      "music: music radio",
      "travel: travel",
    ]);
    expect(await groupsAt(1)).toEqual([expect.stringMatching(/: hostels hotels money music radio travel$/)]);
  });

  test("runs as printed under the paper's preset, however large or small a group is", async () => {
    const places = ["hotels", "hostels", "flights", "ferries", "trains", "taxis", "tours", "visas", "cruises"];
    const word = (number) => `w${[...`${number}`].map((digit) => "abcdefghij"[digit]).join("")}`;
    const rows = [...places, "travel", "music", "radio", "money"].flatMap((tag, subject) =>
      Array.from({ length: 20 }, (_, copy) => ({
        id: `${tag}${copy}`,
        description: Array.from({ length: 40 }, (_, place) => word(place < 30 ? place : 10 * subject + place)).join(
          " ",
        ),
        tags: [tag],
      })),
    );
    const { project } = await projectWith(places.map((tag) => `${tag}<travel`).join(" "), rows);
    await run(project, { settings: { preset: "paper" } });
    const sizes = Object.fromEntries((await topics(project)).map(({ label, tags }) => [label, tags.length]));
    expect(sizes).toEqual({ travel: 10, music: 1, radio: 1, money: 1 });
  });

  test("gives each tag one topic under several parents and cycles", async () => {
    const { groupsAt } = await projectWith("radio<music radio<money hotels<hostels hostels<travel travel<hotels");
    const groups = (await groupsAt(3)).map((group) => group.split(": ")[1]);
    expect(groups).toContain("hostels hotels travel");
    expect(groups.join(" ").split(" ").sort()).toEqual(Object.keys(SUBJECTS).sort());
  });

  test("yields to decisions", async () => {
    const { groupsAt, cli, write } = await projectWith(TREE);
    await cli("decide", write("yes.tsv", "money\ttravel\taccept\n"));
    expect(await groupsAt(6)).toContain("travel: money travel");
    expect((await cli("run")).stdout).toContain("5 topics, not 6");
  });

  test("gives an API with a rare tag the topic of that tag's ancestor", async () => {
    const many = Array.from({ length: 8 }, (_, copy) => catalogue.map((api) => ({ ...api, id: `${api.id}-${copy}` })));
    const odd = [
      { id: "ferry", description: "song", tags: ["ferries"] },
      { id: "untagged", description: "an album of song", tags: [] },
      { id: "blank", description: "", tags: [] },
    ];
    const { project, groupsAt, json } = await projectWith(`${TREE} ferries<travel`, [...many.flat(), ...odd]);
    await groupsAt(3);
    expect(await topicsOfApi(project, "ferry")).toMatchObject([{ label: "travel", share: 1 }]);
    expect(await topicsOfApi(project, "untagged")).toMatchObject([{ label: "music" }]);
    expect(await topicsOfApi(project, "blank")).toEqual([]);
    const { results } = await json("query", "left-out-apis");
    expect(results.bindings.map(({ id, reason }) => `${id.value} ${reason.value}`)).toEqual([
      "blank no-description",
      "untagged no-tags",
      "ferry rare-tags",
    ]);
  });
});

describe("the example catalogue", async () => {
  const { project, cli, json } = workspace();
  await run(project, { inputs: [EXAMPLE_CATALOGUE], settings: { topics: 20 } });

  test("has each label of the corpus in one topic of each model", async () => {
    const labels = [...new Set((await corpus(project)).flatMap((document) => document.labels))].sort();
    for (const model of ["oel", "sl"]) {
      expect((await topics(project, { model })).flatMap(({ tags }) => tags).sort()).toEqual(labels);
    }
    expect(await topics(project)).toHaveLength(20);
  });

  test("gives new text the topic of its subject", async () => {
    const [{ label }] = await topics(project, { tag: "hotels" });
    expect((await inferTopics(project, "Reserve a hotel room for a guest"))[0].label).toBe(label);
  });

  test("answers the saved queries as the library does", async () => {
    const column = async (query, name) => (await json("query", query)).results.bindings.map((row) => row[name].value);
    expect(await column("topic-words", "word")).toEqual((await topics(project, { tag: "travel" }))[0].words);
    expect(await column("api-topics", "topic")).toEqual(
      (await topicsOfApi(project, "Stripe")).map(({ label }) => label),
    );
  });

  test("evaluates per tag, and beats the shuffled control", async () => {
    const { models, tags } = await evaluateTopics(project);
    const merged = await topics(project);
    const perTag = merged.reduce((sum, topic) => sum + topic.umass * topic.tags.length, 0) / tags.length;
    expect(models.oel.umass).toBeCloseTo(perTag, 2);
    expect(models.oel.umassGain).toBeCloseTo((100 * (perTag - models.sl.umass)) / -models.sl.umass, 2);
    expect(models.oel.npmi).toBeGreaterThan(models.shuffled.npmi + 0.1);
    expect((await cli("evaluate")).stdout).toMatch(/^Control: shuffled groups +20 .*^Suggester +0\./ms);
  });

  test("retrains only the merged topics for another number of them", async () => {
    const { stages } = await run(project, { settings: { topics: 12 } });
    const skipped = Object.fromEntries(stages.map(({ name, skipped }) => [name, skipped]));
    expect(skipped).toMatchObject({ "tag-topics": true, taxonomy: true, ancestors: false, topics: false });
  });

  test("refuses an unknown tag or API", async () => {
    expect((await cli("topics", "no-such-tag")).stderr).toMatch(/No concept is named/);
    expect((await cli("topics", "--api", "no-such-api")).stderr).toMatch(/No API has/);
  });
});

test("a catalogue without tags has no topics, and says why", async () => {
  const { cli, write, json } = workspace();
  const { stdout } = await cli("run", write("apis.jsonl", [{ id: "a", description: "Weather forecasts" }]));
  expect(stdout).toMatch(/No topics.*1 with no tag/);
  expect(await json("topics")).toEqual([]);
  expect(await json("topics", "--text", "weather")).toEqual([]);
  expect((await json("evaluate")).topics).toBeNull();
});

test("a merged concept's topic keeps its name until the next run", async () => {
  const { project, groupsAt } = await projectWith("hotels<travel");
  const before = await groupsAt(6);
  await edit(project, { edit: "merge", concept: "radio", into: "music" });
  expect((await topics(project)).map(({ label }) => `${label}: ${label}`).sort()).toEqual(before);
});

test("until the next run, a dropped concept's topic is marked for the owner and gone for the public", async () => {
  const { project, groupsAt } = await projectWith("hotels<travel");
  await groupsAt(6);
  await decide(project, [{ type: "concept", verdict: "reject", concept: "radio" }]);
  const tagsIn = async (view) => (await topics(view)).flatMap(({ tags }) => tags);
  expect(await tagsIn(project)).toContain("radio (removed)");
  expect(await tagsIn(await publicWorkingView(project))).toEqual(expect.arrayContaining(["music", "travel"]));
  expect((await tagsIn(await publicWorkingView(project))).join()).not.toContain("radio");
});
