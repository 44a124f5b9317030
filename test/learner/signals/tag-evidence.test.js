import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../pipeline/collections.js";
import { confidentEdges } from "../../../pipeline/learner/confident-edges.js";
import { learnEdges } from "../../../pipeline/learner/learn-edges.js";
import { phrasesWithin } from "../../../pipeline/learner/signals/head-words.js";
import { tagEvidence } from "../../../pipeline/learner/signals/tag-evidence.js";
import { blend, nearestNeighbours, product } from "../../../pipeline/learner/signals/word-vectors.js";
import { bundledClasses } from "../../../pipeline/taxonomy/references/classes.js";
import { openWordNet } from "../../../pipeline/taxonomy/references/wordnet.js";
import { contentStems } from "../../../pipeline/text/content-stems.js";

const references = { wordNet: openWordNet(), bundled: bundledClasses() };
const conceptsOf = (labels) => labels.map((label) => ({ iri: label, labels: [label] }));

/** Each concept's learned parent. */
function arrange(labels, input = {}) {
  const ontology = { concepts: conceptsOf(labels), edges: [], rejected: [] };
  const { pairs } = learnEdges({ ...ontology, sources: [tagEvidence({ ...ontology, apis: [], ...input })] });
  return Object.fromEntries(confidentEdges(pairs, ontology).map(({ child, parent }) => [child, parent]));
}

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

  it("is recovered when most APIs also have the broader tag", () => {
    expect(arrange(labels, { apis: catalogue(0.8) })).toEqual(planted);
  });

  it("is at least half recovered, with no wrong edge, when every API has one tag", () => {
    const found = arrange(labels, { apis: catalogue(0) });
    expect(planted).toMatchObject(found);
    expect(Object.keys(found).length).toBeGreaterThanOrEqual(Object.keys(planted).length / 2);
  });

  it("is recovered from the tags alone", () => {
    expect(arrange(labels, { apis: catalogue(0.8).map((api) => ({ ...api, text: "" })) })).toEqual(planted);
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
    const linked = new Map([["blick", [{ score: 0.95, classes: [{ label: "Indoor zorps" }] }]]]);
    expect(arrange(["blick", "zorp"], { linked })).toEqual({ blick: "zorp" });
  });
});

describe("tagEvidence", () => {
  it("never offers a label that holds the child's as its parent, unless it is a list", () => {
    const labels = ["time", "real time", "science", "science and maths"];
    const apis = [0, 1].flatMap((topic) =>
      Array(9).fill({ text: "", concepts: labels.slice(2 * topic, 2 * topic + 2) }),
    );
    const offered = tagEvidence({ concepts: conceptsOf(labels), apis }).pairs.map(({ child }) => child);
    expect(offered).toEqual(["real time", "science", "science and maths"]);
  });

  it("gives finite values of declared signals, whatever the catalogue", () => {
    const labels = ["maps", "map tiles", "other", "C++", "酒店", "🙂", "food", "pizza"];
    const text = fc.array(fc.constantFrom(...labels, "such as", "and")).map((words) => words.join(" "));
    const property = fc.property(fc.array(fc.record({ text, concepts: fc.subarray(labels) })), (apis) => {
      const { signals, pairs } = tagEvidence({ concepts: conceptsOf(labels), apis, ...references });
      const names = new Set(signals.map(({ name }) => name));
      const values = pairs.flatMap((pair) => Object.entries(pair.values));
      expect(values.filter(([name, value]) => !names.has(name) || !Number.isFinite(value))).toEqual([]);
      expect(pairs.filter(({ child, parent }) => child === parent)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe("glosses", () => {
  it("make a parent likelier when they describe it in the child's words", () => {
    const described = { blick: "Loans of money.", zorp: "Money, loans and banks.", wug: "Songs and albums." };
    const glosses = new Map(Object.entries(described).map(([title, description]) => [title, [{ title, description }]]));
    const ontology = { concepts: conceptsOf(Object.keys(described)), edges: [], rejected: [] };
    const apis = ["zorp", "wug"].flatMap((tag) =>
      Array.from({ length: 20 }, (_, at) => ({ text: "", concepts: at < 5 ? ["blick", tag] : [tag] })),
    );
    const lead = (input) => {
      const { pairs } = learnEdges({ ...ontology, sources: [tagEvidence({ ...ontology, apis, ...input })] });
      const under = (tag) => pairs.find(({ child, parent }) => child === "blick" && parent === tag)?.probability ?? 0;
      return under("zorp") / (under("zorp") + under("wug"));
    };
    expect(lead({})).toBeCloseTo(0.5, 1);
    expect(lead({ glosses })).toBeGreaterThan(0.75);
  });
});

describe("nearestNeighbours", () => {
  it("agrees with comparing all pairs", () => {
    const vector = fc.dictionary(fc.constantFrom(..."abcdefg"), fc.integer({ min: 1, max: 9 }));
    const property = fc.property(fc.array(vector), (counts) => {
      const vectors = counts.map((own) => blend([[new Map(Object.entries(own)), 1]]));
      nearestNeighbours(vectors, 3).forEach((nearest, own) => {
        const cosines = vectors.map((other, at) => (at === own ? 0 : product(vectors[own], other))).filter(Boolean);
        const best = cosines.sort((a, b) => b - a).slice(0, 3);
        expect([...nearest.values()]).toEqual(best.map((cosine) => expect.closeTo(cosine, 5)));
      });
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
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

describe("phrasesWithin", () => {
  it.each([
    ["Air Travel", ["travel"]],
    ["Backend-as-a-Service", ["backend"]],
    ["Arts & Crafts", []],
    ["Travel", []],
  ])("finds the heads of %s", (label, heads) => {
    expect(phrasesWithin(label).heads).toEqual(heads);
  });
});

describe("confidentEdges", () => {
  const pair = (child, parent, probability) => ({ child, parent, probability });
  const children = (pairs, rejected = []) =>
    confidentEdges(pairs, { edges: [], rejected }).map(({ child, parent }) => child + parent);

  it("judges each child by its own probability, whatever those of the others", () => {
    expect(children([pair("a", "P", 0.45), pair("b", "P", 0.35), pair("c", "P", 0.1)])).toEqual(["aP"]);
    expect(children([pair("a", "P", 0.45), pair("b", "P", 0.8), pair("c", "P", 0.9)])).toEqual(["cP", "bP", "aP"]);
  });

  it("asks more of an edge that would move a whole branch", () => {
    const branch = ["a", "b", "c"].map((child) => pair(child, "P", 0.9));
    expect(children([...branch, pair("P", "Q", 0.55)])).toEqual(["aP", "bP", "cP"]);
    expect(children([...branch, pair("P", "Q", 0.6)])).toEqual(["aP", "bP", "cP", "PQ"]);
  });

  it("takes the next parent when the best was rejected", () => {
    expect(children([pair("a", "P", 0.9), pair("a", "Q", 0.6)], [{ child: "a", parent: "P" }])).toEqual(["aQ"]);
  });
});
