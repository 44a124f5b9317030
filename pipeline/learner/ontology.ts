import { compareText } from "../collections.js";
import type { IsAKind } from "../decisions/decision.js";
import { termKey } from "../text/term-key.js";

/** Each end is a concept's IRI, or the `termId` of a term that is no concept yet. */
export interface Pair {
  child: string;
  parent: string;
}

export interface ScoredPair extends Pair {
  probability: number;
}

/** What the learners know: the paper's ontology O and its non-ontology. */
export interface Ontology {
  /** The preferred label comes first. */
  concepts: { iri: string; labels: string[] }[];
  /** Imported and accepted edges, not machine-made ones. */
  edges: (Pair & { kind?: IsAKind })[];
  /** The pairs that a person accepted. */
  accepted?: Pair[];
  rejected: Pair[];
}

export function pairKey({ child, parent }: Pair): string {
  return `${child}\t${parent}`;
}

/** Each concept's IRI by the term key of its labels. A preferred label wins a key that two concepts share. */
export function conceptsByKey(concepts: Ontology["concepts"]): Map<string, string> {
  const ordered = concepts.toSorted((a, b) => compareText(b.iri, a.iri));
  return new Map([
    ...ordered.flatMap(({ iri, labels }) => labels.slice(1).map((label) => [termKey(label), iri] as const)),
    ...ordered.flatMap(({ iri, labels }) => labels.slice(0, 1).map((label) => [termKey(label), iri] as const)),
  ]);
}

/** The individuals, which can have nothing under them. */
export function instancesOf({ edges }: Ontology): Set<string> {
  return new Set(edges.filter(({ kind }) => kind === "instance-of").map(({ child }) => child));
}
