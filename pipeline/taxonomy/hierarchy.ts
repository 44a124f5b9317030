import { obtain } from "../collections.js";
import type { IsAKind } from "../decisions/decision.js";

export interface Edge {
  child: string;
  parent: string;
  kind?: IsAKind;
}

const NONE: readonly never[] = [];

/** Is-a edges, walked both ways. A concept may have several parents, and a walk ends even in a cycle. */
export class Hierarchy<Link extends Edge = Edge> {
  readonly #upward = new Map<string, Link[]>();
  readonly #downward = new Map<string, Link[]>();

  constructor(edges: Iterable<Link> = []) {
    for (const edge of edges) this.add(edge);
  }

  /** Adds an edge, unless the pair has one. */
  add(edge: Link): void {
    if (this.edge(edge.child, edge.parent)) return;
    obtain(this.#upward, edge.child, () => []).push(edge);
    obtain(this.#downward, edge.parent, () => []).push(edge);
  }

  remove(child: string, parent: string): void {
    const edge = this.edge(child, parent);
    if (!edge) return;
    for (const edges of [this.#upward.get(child), this.#downward.get(parent)]) edges?.splice(edges.indexOf(edge), 1);
  }

  get edges(): Link[] {
    return [...this.#upward.values()].flat();
  }

  edge(child: string, parent: string): Link | undefined {
    return this.edgesAbove(child).find((edge) => edge.parent === parent);
  }

  edgesAbove(child: string): readonly Link[] {
    return this.#upward.get(child) ?? NONE;
  }

  edgesAround(concept: string): Link[] {
    return [...this.edgesAbove(concept), ...(this.#downward.get(concept) ?? NONE)];
  }

  parents(concept: string): string[] {
    return this.edgesAbove(concept).map(({ parent }) => parent);
  }

  children(concept: string): string[] {
    return (this.#downward.get(concept) ?? NONE).map(({ child }) => child);
  }

  /** Everything above the concept along any edges, nearest first. */
  ancestors(concept: string): Set<string> {
    return reach(this.parents(concept), (next) => this.parents(next));
  }

  /** Everything below the concept along any edges, nearest first. */
  descendants(concept: string): Set<string> {
    return reach(this.children(concept), (next) => this.children(next));
  }

  /** Whether the edges entail "child is a parent". Instance-of does not chain: it can only be the first step. */
  implies(child: string, parent: string): boolean {
    return this.#entailedAbove(this.parents(child)).has(parent);
  }

  /** Whether the child's other edges entail this one. */
  isRedundant({ child, parent }: Edge): boolean {
    return this.#entailedAbove(this.parents(child).filter((other) => other !== parent)).has(parent);
  }

  wouldCycle(child: string, parent: string): boolean {
    return child === parent || (this.#downward.has(child) && this.ancestors(parent).has(child));
  }

  #entailedAbove(parents: string[]): Set<string> {
    return reach(parents, (next) =>
      this.edgesAbove(next).flatMap(({ kind, parent }) => (kind === "instance-of" ? [] : [parent])),
    );
  }
}

function reach(first: string[], step: (node: string) => string[]): Set<string> {
  const found = new Set(first);
  for (const node of found) for (const next of step(node)) found.add(next);
  return found;
}
