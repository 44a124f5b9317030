import { importSources } from "#pipeline/actions/import.js";
import { obtain } from "#pipeline/collections.js";
import { useOf } from "#pipeline/learner/evidence/terms.js";
import type { TextEvidence } from "#pipeline/learner/evidence/text-evidence.js";
import { roundOf } from "#pipeline/learner/learner.js";
import { estimates } from "#pipeline/learner/logistic.js";
import { byChild, rankByGain } from "#pipeline/learner/ranking.js";
import { stepsAbove } from "#pipeline/learner/signals/references.js";
import { termEvidence } from "#pipeline/learner/signals/term-evidence.js";
import { TermNodes } from "#pipeline/learner/term-nodes.js";
import { openWordNet } from "#pipeline/taxonomy/references/wordnet.js";
import { readTextEvidence } from "#pipeline/trained/learning.js";
import { type Fitter, inScratchProject } from "./fitter.js";
import { type LabelledPairs, reportFit } from "./is-a.js";

const SUBJECTS = "plant building device disease sport language science clothing material artist ruler war".split(" ");
/** A seed ontology has the subject, some of its classes and some other terms, each those in the most documents. */
const [SEED_CLASSES, SEED_SIZE] = [18, 32];
/** A class has this many terms of the texts below it. */
const LEAST_KINDS = 6;
const QUESTIONS = 100;
/** Few of the pairs are right, so many must count. */
const SUBJECT_WEIGHT = 10;
const FOLDS = 4;

const wordNet = openWordNet();
const sensesAbove = (sense: string): string[] =>
  [...stepsAbove(sense, (id) => wordNet.sense(id).broader, Infinity).keys()].slice(1);

/** WordNet gives the seed ontology and the answers. The score is the share of the first questions that place a term below the top. */
function labelledSubject(subject: string, fold: number, evidence: TextEvidence, senses: string[][]): LabelledPairs {
  const { terms } = evidence;
  const [root] = wordNet
    .sensesOf(subject)
    .slice(0, 2)
    .sort((a, b) => wordNet.sense(b).breadth - wordNet.sense(a).breadth);
  // Only a term whose commonest sense is in the subject can stand for it, and one term for each sense.
  const members = [...senses.keys()]
    .filter((term) => senses[term].length > 0 && sensesAbove(senses[term][0]).includes(root))
    .sort((a, b) => useOf(terms, b, "documents") - useOf(terms, a, "documents"))
    .map((term) => ({ iri: senses[term][0], labels: [terms.labels[term]], above: sensesAbove(senses[term][0]) }))
    .filter(({ iri }, at, all) => all.findIndex((other) => other.iri === iri) === at);
  const isClass = ({ iri }: { iri: string }) =>
    members.filter(({ above }) => above.includes(iri)).length >= LEAST_KINDS;
  const seeds = [...new Set([...members.filter(isClass).slice(0, SEED_CLASSES), ...members])].slice(0, SEED_SIZE - 1);
  const concepts = [{ iri: root, labels: [subject] }, ...seeds];
  const edges = seeds.map(({ iri, above }) => ({
    child: iri,
    parent: above.find((sense) => concepts.some((concept) => concept.iri === sense)) as string,
  }));
  const nodes = new TermNodes(terms, concepts);
  const round = { ...roundOf({ concepts, edges, rejected: [] }), evidence, nodes };
  const verdict = (child: string, parent: string): boolean =>
    nodes.termsOf(child).some((term) => senses[term].some((sense) => sensesAbove(sense).includes(parent)));
  const context = { ...round, settled: new Set(seeds.map(({ iri }) => iri)), reach: () => 1 };
  const known = new Map<string, boolean>();
  return {
    name: subject,
    group: `${fold}`,
    weight: SUBJECT_WEIGHT,
    evidence: termEvidence(round),
    verdict: (child, parent) => obtain(known, `${child} ${parent}`, () => verdict(child, parent)),
    score(table, weights) {
      const candidates = byChild(estimates(table, weights));
      const [...ranked] = rankByGain(candidates.keys(), {
        ...context,
        candidatesOf: (child) => candidates.get(child) ?? [],
      });
      const first = ranked.slice(0, QUESTIONS).map(({ estimate }) => estimate);
      return first.filter(({ child, parent }) => parent !== root && verdict(child, parent)).length / QUESTIONS;
    },
  };
}

function labelledSubjects(evidence: TextEvidence, subjects = SUBJECTS): LabelledPairs[] {
  const senses = evidence.terms.keys.map((key) => wordNet.sensesOf(key).filter((sense) => !sense.startsWith("a")));
  return subjects.map((subject, at) => labelledSubject(subject, at % FOLDS, evidence, senses));
}

export const textFitter: Fitter = {
  inputs: {
    documents: "FILE: texts about many things, such as encyclopedia articles",
    subject: "NOUN: a subject that WordNet and the texts cover, instead of the usual twelve",
  },
  async fit(given, options) {
    const evidence = await inScratchProject(async (project) => {
      await importSources(project, given("documents"), { as: "documents" });
      return readTextEvidence(await project.read());
    });
    reportFit("texts", labelledSubjects(evidence, given("subject").length > 0 ? given("subject") : SUBJECTS), options);
  },
};
