import type { IsAKind } from "../decisions/decision.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import { roundOf } from "./learner.js";
import { logisticLearner } from "./logistic.js";
import { growByMultiplicativeChange } from "./multiplicative-change.js";
import { instancesOf, type Ontology, type ScoredPair } from "./ontology.js";
import { suggestedKind } from "./passages.js";
import { TermNodes } from "./term-nodes.js";

export interface Growth {
  /** The label of each new term, by the id that the edges use. */
  terms: Map<string, string>;
  edges: (ScoredPair & { kind: IsAKind })[];
}

/** What one round adds is evidence in the next, and so are its mistakes: the rounds are few. */
const ROUNDS = 3;

/** ST-OL's user-less mode: the terms and edges that the texts add to an ontology with nobody deciding. */
export function growOntology(
  start: Ontology,
  evidence: TextEvidence,
  threshold: number,
  admits: (termKey: string) => boolean,
): Growth {
  const growth: Growth = { terms: new Map(), edges: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const concepts = [...start.concepts, ...Array.from(growth.terms, ([iri, label]) => ({ iri, labels: [label] }))];
    const ontology = { ...start, concepts, edges: [...start.edges, ...growth.edges] };
    const nodes = new TermNodes(evidence.terms, concepts);
    const known = new Set(concepts.map(({ iri }) => iri));
    const instances = instancesOf(ontology);
    const state = { ...roundOf(ontology), evidence, nodes };
    const allowed = logisticLearner.ofTexts(state).filter(({ parent }) => !instances.has(parent));
    const before = growth.edges.length;
    for (const { child, parent, probability } of growByMultiplicativeChange(allowed, ontology, threshold)) {
      const term = nodes.newTerm(child);
      if (!known.has(child) && !(term && admits(term.key))) continue;
      if (term) growth.terms.set(child, term.label);
      growth.edges.push({ child, parent, probability, kind: suggestedKind({ child, parent }, state, state) });
    }
    if (growth.edges.length === before) break;
  }
  return growth;
}
