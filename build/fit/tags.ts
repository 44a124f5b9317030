import { basename } from "node:path";
import { run } from "#pipeline/actions/run.js";
import { confidentEdges } from "#pipeline/learner/confident-edges.js";
import { estimates } from "#pipeline/learner/logistic.js";
import { type TagEvidenceInput, tagEvidence } from "#pipeline/learner/signals/tag-evidence.js";
import { packageFile } from "#pipeline/package-files.js";
import { bundledClasses } from "#pipeline/taxonomy/references/classes.js";
import { openWordNet } from "#pipeline/taxonomy/references/wordnet.js";
import { type WordedApi, wordSpace, wordVectors } from "#pipeline/text/word-profiles.js";
import { readTagEvidenceInput } from "#pipeline/trained/tag-evidence.js";
import { type Fitter, inScratchProject } from "./fitter.js";
import { type Gold, Judge, OWN_LABELS, readGold } from "./gold.js";
import { type LabelledPairs, reportFit } from "./is-a.js";

/** Users also bring tags with no descriptions, and lists with no APIs, but fewer of them. */
const VARIANT_WEIGHT = 0.1;
const AS_A_LIST = ", as a list";

export function readCatalogue(path: string): Promise<TagEvidenceInput> {
  return inScratchProject(async (project) => {
    await run(project, { inputs: [path] });
    return readTagEvidenceInput(await project.read(), "all");
  });
}

const withApis = (input: Pick<TagEvidenceInput, "concepts" | "bundled">, apis: WordedApi[]): TagEvidenceInput => {
  const vectors = wordVectors(apis);
  return { ...input, texts: apis.map(({ description }) => description), vectors, space: wordSpace(vectors) };
};

function labelled(name: string, group: string, weight: number, input: TagEvidenceInput, gold: Gold): LabelledPairs {
  const judge = new Judge(gold, input.concepts);
  return {
    name,
    group,
    weight,
    evidence: tagEvidence(input),
    verdict: (child, parent) => judge.verdict(child, parent),
    score: (table, weights) => judge.score(confidentEdges(estimates(table, weights))).f,
  };
}

/** The catalogue as it is, without its descriptions, and its judged tags as a bare list. */
function labelledTags(name: string, input: TagEvidenceInput, gold: Gold): LabelledPairs[] {
  const judge = new Judge(gold, input.concepts);
  const undescribed = input.texts.map(() => ({ description: "", tags: [] as string[] }));
  for (const { labels, apis } of input.concepts) for (const api of apis) undescribed[api].tags.push(labels[0]);
  const concepts = input.concepts.filter(({ iri }) => judge.knows(iri)).map((concept) => ({ ...concept, apis: [] }));
  return [
    labelled(name, name, 1, input, gold),
    labelled(`${name}, tags only`, name, VARIANT_WEIGHT, withApis(input, undescribed), gold),
    labelled(name + AS_A_LIST, name, VARIANT_WEIGHT, withApis({ ...input, concepts }, []), gold),
  ];
}

/** A list of everyday things, which the references know far better than a catalogue's jargon. */
function labelledThings(bundled: TagEvidenceInput["bundled"]): LabelledPairs {
  const gold = readGold(packageFile("build/labels/everyday-things.txt"));
  const concepts = gold.labels.map((label) => ({ iri: label, labels: [label], apis: [] }));
  return labelled("everyday things", "everyday things", 1, withApis({ concepts, bundled }, []), gold);
}

function withoutReferences(input: TagEvidenceInput): TagEvidenceInput {
  const concepts = input.concepts.map(({ iri, labels, apis }) => ({ iri, labels, apis }));
  return { ...input, concepts, bundled: undefined };
}

export const tagFitter: Fitter = {
  inputs: { catalogue: "FILE[=GOLD]: a catalogue, judged by GOLD or by our own labels" },
  async fit(given, options) {
    const sets = [labelledThings({ wordNet: openWordNet(), classes: bundledClasses() })];
    const bare = [labelledThings(undefined)];
    for (const argument of [packageFile("examples/public-apis.csv"), ...given("catalogue")]) {
      const [path, gold = OWN_LABELS] = argument.split("=");
      const input = await readCatalogue(path);
      sets.push(...labelledTags(basename(path), input, readGold(gold)));
      bare.push(...labelledTags(basename(path), withoutReferences(input), readGold(gold)));
    }
    reportFit("tags", sets, options);
    const lists = sets.filter(({ name }, at) => at === 0 || name.endsWith(AS_A_LIST));
    reportFit(
      "lists",
      lists.map((set) => ({ ...set, weight: 1 })),
      options,
    );
    reportFit("tagsWithoutReferences", bare, options);
  },
};
