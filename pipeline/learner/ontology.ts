import { compareText, obtain } from "../collections.js";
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

const NONE: ReadonlySet<string> = new Set();

/** The transitive closure of an ontology as it grows, and the pairs that it rules out. */
export class Closure {
  private readonly above = new Map<string, Set<string>>();
  private readonly below = new Map<string, Set<string>>();
  private readonly rejectedParents = new Map<string, Set<string>>();
  private readonly rejectedChildren = new Map<string, Set<string>>();

  constructor({ edges, rejected }: Pick<Ontology, "edges" | "rejected">) {
    for (const edge of edges) this.add(edge);
    for (const { child, parent } of rejected) {
      obtain(this.rejectedParents, child, () => new Set()).add(parent);
      obtain(this.rejectedChildren, parent, () => new Set()).add(child);
    }
  }

  ancestors(node: string): ReadonlySet<string> {
    return this.above.get(node) ?? NONE;
  }

  descendants(node: string): ReadonlySet<string> {
    return this.below.get(node) ?? NONE;
  }

  rejectedUnder(parent: string): ReadonlySet<string> {
    return this.rejectedChildren.get(parent) ?? NONE;
  }

  rejectedAbove(child: string): ReadonlySet<string> {
    return this.rejectedParents.get(child) ?? NONE;
  }

  /** The pairs that an edge would add to the closure, itself included. */
  newlyImplied({ child, parent }: Pair): Pair[] {
    const higher = [parent, ...this.ancestors(parent)];
    return [child, ...this.descendants(child)].flatMap((lower) =>
      higher.filter((upper) => !this.ancestors(lower).has(upper)).map((upper) => ({ child: lower, parent: upper })),
    );
  }

  add(edge: Pair): void {
    for (const { child, parent } of this.newlyImplied(edge)) {
      if (child === parent) continue;
      obtain(this.above, child, () => new Set()).add(parent);
      obtain(this.below, parent, () => new Set()).add(child);
    }
  }

  /** Whether an edge is worth asking about: it is not implied, closes no cycle and would imply no rejected pair. */
  isOpen({ child, parent }: Pair): boolean {
    const higher = this.ancestors(parent);
    if (child === parent || higher.has(child) || this.ancestors(child).has(parent)) return false;
    const contradicts = (lower: string): boolean => {
      for (const upper of this.rejectedAbove(lower)) {
        if ((upper === parent || higher.has(upper)) && !this.ancestors(lower).has(upper)) return true;
      }
      return false;
    };
    if (contradicts(child)) return false;
    for (const lower of this.descendants(child)) if (contradicts(lower)) return false;
    return true;
  }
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
