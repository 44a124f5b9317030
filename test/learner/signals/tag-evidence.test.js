import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../pipeline/collections.js";
import { confidentEdges } from "../../../pipeline/learner/confident-edges.js";
import { estimates } from "../../../pipeline/learner/logistic.js";
import { finalTable } from "../../../pipeline/learner/pair-table.js";
import { headsOf } from "../../../pipeline/learner/signals/labels.js";
import { tagEvidence } from "../../../pipeline/learner/signals/tag-evidence.js";
import { WEIGHTS } from "../../../pipeline/learner/weights.js";
import { bundledClasses } from "../../../pipeline/taxonomy/references/classes.js";
import { openWordNet } from "../../../pipeline/taxonomy/references/wordnet.js";
import { contentStems } from "../../../pipeline/text/content-stems.js";
import { labelWords } from "../../../pipeline/text/label-words.js";
import { apisWith, wordSpace, wordVectors } from "../../../pipeline/text/word-profiles.js";

const references = { bundled: { wordNet: openWordNet(), classes: bundledClasses() } };

/** Every candidate pair with its probability. `about` adds to what is known of some concepts. */
function pairsOf(labels, { apis = [], about = {}, ...input } = {}) {
  const vectors = wordVectors(apis.map(({ text, concepts }) => ({ description: text, tags: concepts })));
  const rows = apisWith(
    labels,
    apis.map(({ concepts }) => concepts),
  );
  const concepts = labels.map((label, at) => ({ iri: label, labels: [label], apis: rows[at], ...about[label] }));
  const evidence = tagEvidence({
    concepts,
    texts: apis.map(({ text }) => text),
    vectors,
    space: wordSpace(vectors),
    ...input,
  });
  const weights = input.bundled ? WEIGHTS[apis.length > 0 ? "tags" : "lists"] : WEIGHTS.tagsWithoutReferences;
  return estimates(finalTable(evidence, weights), weights.final);
}

/** Each concept's learned parent. */
const arrange = (labels, input) =>
  Object.fromEntries(confidentEdges(pairsOf(labels, input)).map(({ child, parent }) => [child, parent]));

describe("a catalogue with a planted hierarchy of made-up tags", () => {
  const roots = ["zorp", "wug", "blick", "fendle", "quarn", "snerb"];
  const planted = Object.fromEntries(roots.flatMap((root) => [1, 2, 3].map((serial) => [`${serial}${root}`, root])));
  const labels = [...Object.keys(planted), ...roots, "loner"];

  function catalogue(parentShare) {
    const random = seededRandom(1);
    const words = (tag) => Array.from({ length: 6 }, () => `${tag}x${Math.floor(random() * 12)}`).join(" ");
    const api = (tag, parent) => ({
      text: `${words(tag)} ${words("any")} ${parent ? `${words(parent)} ${random() < 0.4 ? parent : ""}` : ""}`,
      concepts: parent && random() < parentShare ? [tag, parent] : [tag],
    });
    return labels.flatMap((tag) => Array.from({ length: tag in planted ? 12 : 30 }, () => api(tag, planted[tag])));
  }

  it("is at least half recovered, with no wrong edge, when most APIs also have the broader tag", () => {
    const found = arrange(labels, { apis: catalogue(0.8) });
    expect(planted).toMatchObject(found);
    expect(Object.keys(found).length).toBeGreaterThanOrEqual(Object.keys(planted).length / 2);
  });

  it.each([
    ["most APIs also have the broader tag", catalogue(0.8)],
    ["every API has one tag", catalogue(0)],
    ["there are only tags", catalogue(0.8).map((api) => ({ ...api, text: "" }))],
  ])("gives each tag its planted parent as the likeliest, and no wrong edge, when %s", (_, apis) => {
    const weakestFirst = pairsOf(labels, { apis }).sort((a, b) => a.probability - b.probability);
    expect(Object.fromEntries(weakestFirst.map(({ child, parent }) => [child, parent]))).toMatchObject(planted);
    expect(planted).toMatchObject(arrange(labels, { apis }));
  });
});

describe("a flat list of concepts with no text", () => {
  it("is arranged by head words, each under its nearest parent", () => {
    expect(arrange(["Insurance", "Car insurance", "Classic car insurance", "Insurance of ships", "Weather"])).toEqual({
      "Car insurance": "Insurance",
      "Classic car insurance": "Car insurance",
      "Insurance of ships": "Insurance",
    });
  });

  it("is arranged by the bundled references, and only when they are given", () => {
    const labels = ["Animals", "Mammals", "Dogs", "Cats", "Birds", "Sparrows", "Vehicles", "Trucks", "Happiness"];
    expect(arrange(labels, references)).toEqual({
      Mammals: "Animals",
      Birds: "Animals",
      Dogs: "Mammals",
      Cats: "Mammals",
      Sparrows: "Birds",
      Trucks: "Vehicles",
    });
    expect(arrange(labels)).toEqual({});
  });

  it("puts nothing under the science that its field is, nor under a word for almost anything", () => {
    expect(arrange(["Valleys", "Spreadsheets", "Science", "Voting", "Events"], references)).toEqual({});
  });

  it("puts a place within a place, and never under a subject", () => {
    const found = arrange(["Norway", "Europe", "Kenya", "Africa", "Government", "Land"], references);
    expect(found).toEqual({ Norway: "Europe", Kenya: "Africa" });
  });

  it("follows an imported reference through classes that are no concepts, and round a cycle", () => {
    const imported = [
      { iri: "x:1", labels: ["Blick"], parents: ["x:2"] },
      { iri: "x:2", labels: ["Between"], parents: ["x:3"] },
      { iri: "x:3", labels: ["Zorp"], parents: ["x:2"] },
    ];
    expect(arrange(["blicks", "zorps", "wugs"], { imported })).toEqual({ blicks: "zorps" });
  });

  it("follows the categories of a linked resource", () => {
    const about = { blick: { classes: [{ label: "Indoor zorps", score: 0.95 }] } };
    expect(arrange(["blick", "zorp"], { about })).toEqual({ blick: "zorp" });
  });
});

describe("tagEvidence", () => {
  it("never offers a label that holds the child's as its parent, unless it is a list", () => {
    const labels = ["time", "real time", "science", "science and maths"];
    const apis = [0, 1].flatMap((topic) =>
      Array(9).fill({ text: "", concepts: labels.slice(2 * topic, 2 * topic + 2) }),
    );
    const offered = pairsOf(labels, { apis }).map(({ child }) => child);
    expect(offered).toEqual(["real time", "science", "science and maths"]);
  });

  it("gives a probability to pairs of different concepts, whatever the catalogue", () => {
    const labels = ["maps", "map tiles", "other", "C++", "酒店", "🙂", "food", "pizza"];
    const text = fc.array(fc.constantFrom(...labels, "such as", "and")).map((words) => words.join(" "));
    const property = fc.property(fc.array(fc.record({ text, concepts: fc.subarray(labels) })), (apis) => {
      const pairs = pairsOf(labels, { apis, ...references });
      expect(pairs.filter(({ child, parent, probability }) => child === parent || !(probability > 0))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe("glosses", () => {
  it("make a parent likelier when they describe it in the child's words", () => {
    const described = { blick: "Loans of money.", zorp: "Money, loans and banks.", wug: "Songs and albums." };
    const about = Object.fromEntries(Object.entries(described).map(([label, gloss]) => [label, { gloss }]));
    const apis = ["zorp", "wug"].flatMap((tag) =>
      Array.from({ length: 20 }, (_, at) => ({ text: "", concepts: at < 5 ? ["blick", tag] : [tag] })),
    );
    const likeliest = (known) =>
      pairsOf(Object.keys(described), { apis, ...references, about: known })
        .filter(({ child }) => child === "blick")
        .sort((a, b) => b.probability - a.probability)[0].parent;
    expect(likeliest(about)).toBe("zorp");
    expect(likeliest({ ...about, zorp: about.wug, wug: about.zorp })).toBe("wug");
  });
});

describe("contentStems", () => {
  it("joins the forms of a word", () => {
    expect(contentStems("maps invoices finance copies")).toEqual(contentStems("mapping invoicing financial copy"));
  });

  it("keeps apart words that only share a root", () => {
    const stems = contentStems("recipe recipient community communication author authorization animal animation");
    expect(new Set(stems).size).toBe(8);
  });
});

describe("headsOf", () => {
  it.each([
    ["Air Travel", ["travel"]],
    ["Backend-as-a-Service", ["backend"]],
    ["Arts & Crafts", ["arts", "crafts"]],
    ["Travel", ["travel"]],
  ])("finds the heads of %s", (label, heads) => {
    expect(headsOf(labelWords(label))).toEqual(heads);
  });
});

describe("confidentEdges", () => {
  const pair = (child, parent, probability) => ({ child, parent, probability });
  const children = (pairs) => confidentEdges(pairs).map(({ child, parent }) => child + parent);

  it("judges each child by its own probability, whatever those of the others", () => {
    expect(children([pair("a", "P", 0.45), pair("b", "P", 0.35), pair("c", "P", 0.1)])).toEqual(["aP"]);
    expect(children([pair("a", "P", 0.45), pair("b", "P", 0.8), pair("c", "P", 0.9)])).toEqual(["cP", "bP", "aP"]);
  });

  it("takes the next parent when the best would close a cycle", () => {
    expect(children([pair("P", "a", 0.95), pair("a", "P", 0.9), pair("a", "Q", 0.6)])).toEqual(["Pa", "aQ"]);
  });
});
