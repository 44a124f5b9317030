import { describe, expect, it } from "vitest";
import { dendrogram } from "../../pipeline/actions/dendrogram.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { readTagEvidence } from "../../pipeline/trained/tag-evidence.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const HEADER = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .\n";
const flatList = (...labels) => HEADER + labels.map((label, at) => `:c${at} skos:prefLabel "${label}" .\n`).join("");

/** Every edge, as "child < parent" in lower case. */
async function edgesOf({ project }) {
  const entries = await taxonomy(project);
  const labels = new Map(entries.map(({ iri, label }) => [iri, label.toLowerCase()]));
  return entries
    .flatMap(({ iri, broader }) => broader.map((parent) => `${labels.get(iri)} < ${labels.get(parent)}`))
    .sort();
}

describe("learned edges", () => {
  it("arrange the example catalogue, and give way to decisions without new evidence", async () => {
    const space = workspace();
    await space.json("run", EXAMPLE_CATALOGUE);
    const unreviewed = await edgesOf(space);
    expect(unreviewed).toEqual(
      expect.arrayContaining([
        "recipe < food",
        "music < media",
        "flights < travel",
        "banking < finance",
        "weather < environment",
      ]),
    );
    const before = (await readTagEvidence(await space.project.read(), "all"))[0];

    const rows = ["Flights\tTravel\treject", "Banking\tMoney matters\taccept"];
    await space.json("decide", space.write("decisions.tsv", rows.join("\n")));
    expect((await readTagEvidence(await space.project.read(), "all"))[0]).toBe(before);
    await space.json("run");
    const edges = await edgesOf(space);
    expect(edges).not.toContain("flights < travel");
    expect(unreviewed.filter((edge) => !edges.includes(edge)).length).toBeLessThan(unreviewed.length / 10);
    expect(edges.filter((edge) => edge.startsWith("banking <"))).toEqual(["banking < money matters"]);

    const { labels, merges } = await dendrogram(space.project, { top: 20 });
    expect(labels).toHaveLength(20);
    const joined = merges.flatMap(({ left, right }) => [left, right]);
    expect(new Set(joined).size).toBe(joined.length);
    expect(merges.length).toBeGreaterThan(5);
  });

  it("arrange a flat list from labels and references, or from labels alone", async () => {
    const space = workspace();
    await space.json(
      "import",
      space.write("list.ttl", flatList("Vehicle", "Truck", "Tow truck", "Joy")),
      "--as",
      "ontology",
    );
    await space.json("run");
    expect(await edgesOf(space)).toEqual(["tow truck < truck", "truck < vehicle"]);
    await space.json("run", "--no-references");
    expect(await edgesOf(space)).toEqual(["tow truck < truck"]);
  });

  it("follow an imported reference and imported documents", async () => {
    const space = workspace();
    await space.json("import", space.write("list.ttl", flatList("Blick", "Zorp", "Wug", "Snerb")), "--as", "ontology");
    await space.json(
      "import",
      space.write("reference.ttl", `${HEADER}:blicks skos:broader :zorps .`),
      "--as",
      "reference",
    );
    await space.json("import", space.write("notes.txt", "We keep many snerbs, such as wugs."), "--as", "documents");
    await space.json("run");
    expect(await edgesOf(space)).toEqual(["blick < zorp", "wug < snerb"]);
  });

  it("do not rest on one description's list of features", async () => {
    const space = workspace({ references: false });
    await space.json("import", space.write("list.ttl", flatList("wug", "snerb")), "--as", "ontology");
    await space.json("run", space.write("apis.jsonl", [{ id: "a", description: "It has snerbs such as wugs." }]));
    expect(await edgesOf(space)).toEqual([]);
  });

  it("never touch a curated hierarchy", async () => {
    const space = workspace();
    const thesaurus = `${flatList("Travel", "Flights", "Trip", "Finance")}:c2 skos:broader :c0 .`;
    await space.json("import", space.write("thesaurus.ttl", thesaurus), "--as", "ontology");
    await space.json("run", EXAMPLE_CATALOGUE);
    const edges = await edgesOf(space);
    expect(edges.filter((edge) => /\b(travel|flights|trip|finance)\b/.test(edge))).toEqual(["trip < travel"]);
    expect(edges).toContain("weather < environment");
  });
});
