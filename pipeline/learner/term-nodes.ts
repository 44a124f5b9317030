import { obtain } from "../collections.js";
import { termKey } from "../text/term-key.js";
import { findTerm, type Terms, useOf } from "./evidence/terms.js";
import { conceptsByKey, type Ontology } from "./ontology.js";

const TERM_PREFIX = "term:";

/** What stands for a term in a pair until it is a concept with an IRI. */
export function termId(key: string): string {
  return TERM_PREFIX + key;
}

export function isTermId(node: string): boolean {
  return node.startsWith(TERM_PREFIX);
}

/** Joins the texts' numbered terms to the ontology's concepts. */
export class TermNodes {
  private readonly conceptOfTerm = new Map<number, string>();
  private readonly termsOfConcept = new Map<string, number[]>();
  private readonly ids = new Map<number, string>();

  constructor(
    private readonly terms: Terms,
    concepts: Ontology["concepts"],
  ) {
    for (const [key, iri] of conceptsByKey(concepts)) {
      const term = findTerm(terms, key);
      if (term < 0) continue;
      this.conceptOfTerm.set(term, iri);
      obtain(this.termsOfConcept, iri, () => []).push(term);
    }
    const mentions = (term: number): number => useOf(terms, term, "mentions");
    for (const labels of this.termsOfConcept.values()) labels.sort((a, b) => mentions(b) - mentions(a) || a - b);
  }

  isConcept(term: number): boolean {
    return this.conceptOfTerm.has(term);
  }

  nodeOf(term: number): string {
    return this.conceptOfTerm.get(term) ?? obtain(this.ids, term, () => termId(this.terms.keys[term]));
  }

  /** A node's terms, the commonest first. */
  termsOf(node: string): number[] {
    const known = this.termsOfConcept.get(node);
    if (known || !isTermId(node)) return known ?? [];
    return [findTerm(this.terms, node.slice(TERM_PREFIX.length))].filter((term) => term >= 0);
  }

  /** A new term as it would be named. Undefined if a decision on that name would not lead back to the term. */
  newTerm(node: string): { key: string; label: string; isName: boolean } | undefined {
    const [term] = isTermId(node) ? this.termsOf(node) : [];
    if (term === undefined) return undefined;
    const [key, label] = [this.terms.keys[term], this.terms.labels[term]];
    const isName = label !== label.toLowerCase() && useOf(this.terms, term, "afterIndefinite") === 0;
    return key.length > 1 && termKey(label) === key ? { key, label, isName } : undefined;
  }

  /** The commonest label of the term's concept, which speaks for the others. */
  leadingTerm(term: number): number {
    const concept = this.conceptOfTerm.get(term);
    return concept === undefined ? term : this.termsOf(concept)[0];
  }
}
