import { describe, expect, it } from "vitest";
import { check } from "../../pipeline/actions/check.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const HEADER = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <http://example.org/> .\n`;

async function withOntology(turtle) {
  const space = workspace();
  await space.json("import", space.write("thesaurus.ttl", HEADER + turtle), "--as", "ontology");
  return space;
}

/** Each fault as its rule and the local names of its resources. */
async function faultsOf({ project }, ignore = ["orphan"]) {
  const { faults } = await check(project, { ignore });
  return faults
    .map(({ rule, resources }) => [rule, ...resources].join(" ").replaceAll("http://example.org/", ""))
    .sort();
}

describe("check", () => {
  it("finds each breach of a SKOS integrity condition, entailed ones too", async () => {
    const space = await withOntology(`
      :s9 a skos:Concept . :member skos:inScheme :s9 ; a skos:Concept .
      :s37 a skos:Collection . :under37 skos:broader :s37 .
      :s12 a skos:Concept ; skos:altLabel :resource .
      :s13 skos:prefLabel "love"@en ; skos:altLabel "love"@en .
      :s13xl skos:prefLabel "hate"@en ; xl:hiddenLabel :hate . :hate xl:literalForm "hate"@en .
      :s14 skos:prefLabel "adoration"@en, "worship"@en .
      :s27 skos:broader :middle . :top skos:narrower :middle ; skos:related :s27 .
      :s46 a skos:Concept ; skos:exactMatch :via ; skos:broadMatch :far . :far skos:exactMatch :via .
      :s52 xl:literalForm "one", "two" .`);
    expect(await faultsOf(space)).toEqual([
      "conflicting-matches s46 far",
      "disjoint-classes s37",
      "disjoint-classes s9",
      "label-form s12",
      "label-form s52",
      "label-in-two-roles s13",
      "label-in-two-roles s13xl",
      "related-and-broader s27 top",
      "several-preferred-labels s14",
    ]);
  });

  it("accepts what SKOS allows", async () => {
    const space = await withOntology(`
      :colour skos:prefLabel "color"@en, "colour"@en-GB, "couleur"@fr ; skos:altLabel "color"@es ; skos:related :shape .
      :shape skos:prefLabel "shape"@en ; rdfs:label "shape"@en, "form"@en ; skos:exactMatch :x ; skos:closeMatch :x .
      :red skos:broader :colour, :shape . :colour skos:narrower :red .
      :gift skos:prefLabel "gift"@en ; skos:broader :shape . :poison skos:prefLabel "Gift"@de ; skos:broader :shape .`);
    expect(await faultsOf(space, [])).toEqual([]);
    expect((await space.cli("check", "--strict")).code).toBe(0);
  });

  it("reports a cycle once, with only its members, and exits with 1 until a decision breaks it", async () => {
    const space = await withOntology(
      ":a skos:broader :b . :b skos:broader :c, :top . :c skos:broader :a . :leaf skos:broader :a .",
    );
    expect(await faultsOf(space)).toEqual(["cycle a b c"]);
    expect(await space.cli("check")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('"a", "b", "c" are under each other'),
    });
    await space.json("decide", space.write("fix.tsv", "c\ta\treject\n"));
    expect(await space.json("check")).toMatchObject({ ok: true, errors: 0 });
  });

  it("warns of redundant edges, orphans and clashing labels, which fail only a strict check", async () => {
    const space = await withOntology(`
      :cat rdfs:subClassOf :mammal, :animal . :mammal rdfs:subClassOf :animal .
      :lone skos:prefLabel "Lone"@en ; skos:altLabel "CAT"@en .`);
    expect(await faultsOf(space, [])).toEqual(["clashing-labels cat lone", "orphan lone", "redundant-edge cat animal"]);
    const codes = await Promise.all([
      space.cli("check"),
      space.cli("check", "--strict"),
      space.cli("check", "--ignore", "nonsense"),
    ]);
    expect(codes.map(({ code }) => code)).toEqual([0, 1, 2]);
  });

  it("finds a concept under itself", async () => {
    expect(await faultsOf(await withOntology(":a skos:broader :a ."))).toEqual(["cycle a"]);
  });

  it("finds nothing but orphans in what `run` makes", async () => {
    const space = workspace();
    await space.json("run", EXAMPLE_CATALOGUE);
    expect(await faultsOf(space)).toEqual([]);
  });
});
