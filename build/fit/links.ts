import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { readConcepts } from "#pipeline/graphs/concepts.js";
import { readLinkQuestions } from "#pipeline/graphs/link-sources.js";
import { importSources, run } from "#pipeline/index.js";
import { LINK_WEIGHTS } from "#pipeline/linking/link-weights.js";
import { type Lookups, type NamedConcept, rankResources, SURE } from "#pipeline/linking/propose-links.js";
import type { ScoredTarget } from "#pipeline/linking/senses.js";
import type { LinkWeights } from "#pipeline/linking/signals.js";
import { titleInIri } from "#pipeline/linking/titles.js";
import { fitLogistic, type LogisticExample } from "#pipeline/maths/logistic-regression.js";
import { packageFile } from "#pipeline/package-files.js";
import { type Fitter, inScratchProject, writeSource } from "./fitter.js";
import { LINK_BELIEFS } from "./link-beliefs.js";

/** Concepts with what DBpedia has under their names, and the titles that some of them may be linked to. */
interface LabelledLinks {
  concepts: NamedConcept[];
  lookups: Lookups;
  titles: Map<string, string[]>;
}

const SIGNALS = Object.keys(LINK_BELIEFS) as (keyof LinkWeights)[];
/** How far a weight may lie from its belief. Those of descriptions get half: a slice describes only famous things. */
const SPREAD = 0.3;
/** The weights choose among the ways to a resource, so the examples follow them. */
const ROUNDS = 3;

/**
 * `input` is a catalogue, or an ontology in Turtle. A row of `gold` has a concept's label or IRI and then, separated by
 * tabs, each right title or DBpedia IRI, or NIL.
 */
function readLabelledLinks(input: string, gold: string, dbpedia?: string): Promise<LabelledLinks> {
  return inScratchProject(async (project) => {
    const isOntology = input.endsWith(".ttl");
    if (dbpedia) await importSources(project, [dbpedia], { as: "dbpedia" });
    await run(project, { inputs: [input], as: isOntology ? "ontology" : "catalogue" });
    const graphs = await project.read();
    const concepts = await readConcepts(graphs);
    const rows = (await readFile(gold, "utf8")).split(/\r?\n/).filter((row) => row && !row.startsWith("#"));
    const titles = new Map<string, string[]>();
    for (const [name, ...answers] of rows.map((row) => row.split("\t"))) {
      const concept = concepts.find(name);
      const named = answers.filter((answer) => answer !== "NIL").map((answer) => titleInIri(answer) ?? answer);
      if (concept) titles.set(concept.iri, named);
    }
    return { ...(await readLinkQuestions(graphs)), titles };
  });
}

function answers(
  { concepts, lookups, titles }: LabelledLinks,
  weights: LinkWeights,
): Record<"resources" | "right", ScoredTarget[]>[] {
  return rankResources(concepts, lookups, weights).flatMap(({ question, resources }) => {
    const wanted = titles.get(question.profile.iri);
    if (!wanted) return [];
    const right = resources.filter(({ candidate }) => wanted.includes(candidate.title));
    return { resources, right };
  });
}

/** The right resource must beat each wrong one and "none of these", which has no signals; or "none" must beat them all. */
function examplesOf(labelled: LabelledLinks, weights: LinkWeights): LogisticExample[] {
  const beats = (winner?: ScoredTarget, loser?: ScoredTarget): LogisticExample => ({
    features: SIGNALS.map((signal) => (winner?.signals[signal] ?? 0) - (loser?.signals[signal] ?? 0)),
    positive: true,
  });
  return answers(labelled, weights).flatMap(({ resources, right }) => [
    ...resources.filter((each) => !right.includes(each)).map((wrong) => beats(right[0], wrong)),
    ...(right[0] ? [beats(right[0])] : []),
  ]);
}

function fitLinkWeights(sets: readonly LabelledLinks[]): LinkWeights {
  const prior = {
    means: SIGNALS.map((signal) => LINK_BELIEFS[signal]),
    spreads: SIGNALS.map((signal) => (signal.startsWith("descri") ? SPREAD / 2 : SPREAD)),
  };
  let weights: LinkWeights = LINK_BELIEFS;
  for (let round = 0; round < ROUNDS; round++) {
    const fitted = fitLogistic(
      sets.flatMap((labelled) => examplesOf(labelled, weights)),
      prior,
    );
    weights = Object.fromEntries(SIGNALS.map((signal, at) => [signal, Number(fitted[at].toFixed(2))])) as LinkWeights;
  }
  return weights;
}

/** F1 of each labelled concept's sure link. */
function scoreLinks(labelled: LabelledLinks, weights: LinkWeights): number {
  const made = answers(labelled, weights).filter(({ resources }) => resources[0]?.score > SURE);
  const hits = made.filter(({ resources, right }) => right.includes(resources[0])).length;
  return (2 * hits) / (made.length + [...labelled.titles.values()].filter((titles) => titles.length > 0).length);
}

export const linkFitter: Fitter = {
  inputs: {
    concepts: "FILE: a catalogue, or an ontology in Turtle",
    titles: "FILE: the right links of the nth --concepts; without it, the project's own labels",
    dbpedia: "FILE: a dump or slice to link to",
  },
  async fit(given, { write }) {
    const inputs = given("concepts").length ? given("concepts") : [packageFile("examples/public-apis.csv")];
    const sets: { name: string; input: string; labelled: LabelledLinks }[] = [];
    for (const [at, input] of inputs.entries()) {
      const gold = given("titles")[at] ?? packageFile("build/labels/linked-titles.tsv");
      // Most catalogues are linked with no dump, to the starter index alone.
      const hasStarterRound = !input.endsWith(".ttl") || given("dbpedia").length === 0;
      for (const dump of [...given("dbpedia"), ...(hasStarterRound ? [undefined] : [])]) {
        const name = `${basename(input)} to ${dump ? basename(dump) : "the starter index"}`;
        sets.push({ name, input, labelled: await readLabelledLinks(input, gold, dump) });
      }
    }
    const fitWithout = (out?: string): LinkWeights =>
      fitLinkWeights(sets.filter(({ input }) => input !== out).map(({ labelled }) => labelled));
    const fitted = fitWithout();
    const rows = sets.map(({ name, input, labelled }) => {
      const score = (weights: LinkWeights): number => Number(scoreLinks(labelled, weights).toFixed(3));
      return [name, { "left out": score(fitWithout(input)), fitted: score(fitted), shipped: score(LINK_WEIGHTS) }];
    });
    console.table(Object.fromEntries(rows));
    const head = "// Written by `npm run fit`, as docs/weights.md describes.";
    const code = `${head}\nexport const LINK_WEIGHTS = ${JSON.stringify(fitted, null, 2)};\n`;
    if (write) writeSource("pipeline/linking/link-weights.ts", code);
  },
};
