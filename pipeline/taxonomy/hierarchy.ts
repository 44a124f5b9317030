import { obtain } from "../collections.js";
import type { IsAKind } from "../decisions/decision.js";

export interface Edge {
  child: string;
  parent: string;
  kind?: IsAKind;
}

type AnyEdge = Omit<Edge, "kind"> & { kind?: IsAKind | "grouped" };

const NONE: readonly never[] = [];
const PAIRS_IN_A_WALK = 4096;

/** Is-a edges, walked both ways. A concept may have several parents, and a walk ends even in a cycle. */
export class Hierarchy<Link extends AnyEdge = Edge> {
  readonly #upward = new Map<string, Link[]>();
  readonly #downward = new Map<string, Link[]>();
  /** By parent, the removed edges that `#downward` still has: a parent may have too many children to search each time. */
  readonly #removed = new Map<string, Set<Link>>();

  constructor(edges: Iterable<Link> = []) {
    for (const edge of edges) this.add(edge);
  }

  /** Adds an edge, unless the pair has one. */
  add(edge: Link): void {
    if (this.edge(edge.child, edge.parent)) return;
    attach(this.#upward, edge.child, edge);
    if (!this.#removed.get(edge.parent)?.delete(edge)) attach(this.#downward, edge.parent, edge);
  }

  remove(child: string, parent: string): void {
    const edge = this.edge(child, parent);
    if (!edge) return;
    const others = this.edgesAbove(child).filter((other) => other !== edge);
    if (others.length) this.#upward.set(child, others);
    else this.#upward.delete(child);
    obtain(this.#removed, parent, () => new Set()).add(edge);
  }

  get edges(): Link[] {
    const all: Link[] = [];
    for (const edges of this.#upward.values()) for (const edge of edges) all.push(edge);
    return all;
  }

  edge(child: string, parent: string): Link | undefined {
    return this.#upward.get(child)?.find((edge) => edge.parent === parent);
  }

  edgesAbove(child: string): readonly Link[] {
    return this.#upward.get(child) ?? NONE;
  }

  edgesBelow(parent: string): readonly Link[] {
    const [edges = NONE, removed] = [this.#downward.get(parent), this.#removed.get(parent)];
    if (!removed) return edges;
    const left = edges.filter((edge) => !removed.has(edge));
    this.#downward.set(parent, left);
    this.#removed.delete(parent);
    return left;
  }

  edgesAround(concept: string): Link[] {
    return [...this.edgesAbove(concept), ...this.edgesBelow(concept)];
  }

  parents(concept: string): string[] {
    return this.edgesAbove(concept).map(({ parent }) => parent);
  }

  children(concept: string): string[] {
    return this.edgesBelow(concept).map(({ child }) => child);
  }

  /** Everything above the concept along any edges, nearest first. The walk may end once it has `enough`. */
  ancestors(concept: string, enough?: number): Set<string> {
    return reach(this.parents(concept), (next) => this.parents(next), enough);
  }

  /** Everything below the concept along any edges, nearest first. */
  descendants(concept: string): Set<string> {
    return reach(this.children(concept), (next) => this.children(next));
  }

  /** For everything under the given concepts, the first of them in its `ancestors`. It takes one walk for all. */
  nearestAmong(concepts: readonly string[]): Map<string, string> {
    const nearest = new Map<string, string>();
    let level = new Map(concepts.map((concept) => [concept, concept]));
    const given = level;
    while (level.size > 0) {
      const below = new Map<string, string>();
      for (const child of new Set([...level.keys()].flatMap((concept) => this.children(concept)))) {
        if (nearest.has(child)) continue;
        const found = level.get(this.parents(child).find((parent) => level.has(parent)) as string) as string;
        nearest.set(child, found);
        if (!given.has(child)) below.set(child, found);
      }
      level = below;
    }
    return nearest;
  }

  /** What the concept is, by the edges. Instance-of does not chain: it can only be the first step. */
  entailedAbove(concept: string): Set<string> {
    return this.#entailedFrom(this.parents(concept));
  }

  /** Everything that has the concept in its `entailedAbove`. */
  entailedBelow(concept: string): Set<string> {
    const classes = reach([concept], (next) =>
      this.edgesBelow(next).flatMap((edge) => (chains(edge) ? edge.child : [])),
    );
    return new Set([...classes].flatMap((each) => this.children(each)));
  }

  implies(child: string, parent: string): boolean {
    return this.entailedAbove(child).has(parent);
  }

  /** The pairs that `implies` holds of. Many share one walk, in which each concept gets a bit for each parent asked about. */
  impliedAmong<Pair extends Edge>(pairs: readonly Pair[]): Pair[] {
    const implied: Pair[] = [];
    for (let start = 0; start < pairs.length; start += PAIRS_IN_A_WALK) {
      const some = pairs.slice(start, start + PAIRS_IN_A_WALK);
      const bits = new Map(some.map(({ parent }, at) => [parent, 1n << BigInt(at)]));
      const upper = reach(
        some.map(({ child }) => child),
        (next) => this.parents(next),
      );
      const passedDown = new Map<string, bigint>();
      const bitsOf = (edges: readonly Link[]) =>
        edges.reduce((all, { parent }) => all | (passedDown.get(parent) ?? 0n), 0n);
      for (const concept of new Hierarchy([...upper].flatMap((each) => this.edgesAbove(each))).topDown())
        passedDown.set(concept, bitsOf(this.edgesAbove(concept).filter(chains)) | (bits.get(concept) ?? 0n));
      // What is in or under a cycle is left out of the walk.
      const holds = ({ child, parent }: Pair) =>
        passedDown.has(child)
          ? (bitsOf(this.edgesAbove(child)) & (bits.get(parent) as bigint)) > 0n
          : this.implies(child, parent);
      implied.push(...some.filter(holds));
    }
    return implied;
  }

  /** Whether the child's other edges entail this one. */
  isRedundant({ child, parent }: Edge): boolean {
    return this.#entailedFrom(this.parents(child).filter((other) => other !== parent)).has(parent);
  }

  /** It walks up and down by turns, and so costs as much as the smaller side. */
  wouldCycle(child: string, parent: string): boolean {
    const [above, below] = [new Set([parent]), new Set([child])];
    const downward = below.values();
    for (const high of above) {
      const low = downward.next().value;
      if (low === undefined) return false;
      if (below.has(high) || above.has(low)) return true;
      for (const edge of this.edgesAbove(high)) above.add(edge.parent);
      for (const edge of this.edgesBelow(low)) below.add(edge.child);
    }
    return false;
  }

  /** Whether a new edge would entail a pair of `rejected` that is not entailed yet. */
  wouldImply(edge: Edge, rejected: Hierarchy): boolean {
    const refusedBelow = [...this.#entailedFrom([edge.parent])].flatMap((above) => rejected.edgesBelow(above));
    return refusedBelow.some(
      ({ child, parent }) =>
        (child === edge.child || (chains(edge) && this.implies(child, edge.child))) && !this.implies(child, parent),
    );
  }

  /** Whether an edge is worth asking about: it is not implied, closes no cycle and would imply no rejected pair. */
  isOpen(edge: Edge, rejected: Hierarchy): boolean {
    const { child, parent } = edge;
    return !this.wouldCycle(child, parent) && !this.implies(child, parent) && !this.wouldImply(edge, rejected);
  }

  /** The concepts that have an edge, each after all its parents. Those in or under a cycle are left out. */
  topDown(): string[] {
    const order = [...this.#downward.keys()].filter(
      (concept) => !this.#upward.has(concept) && this.edgesBelow(concept).length > 0,
    );
    const waiting = new Map<string, number>();
    for (const concept of order) {
      for (const { child } of this.edgesBelow(concept)) {
        const parents = this.edgesAbove(child).length;
        const left = parents === 1 ? 0 : (waiting.get(child) ?? parents) - 1;
        if (left) waiting.set(child, left);
        else order.push(child);
      }
    }
    return order;
  }

  #entailedFrom(parents: string[]): Set<string> {
    return reach(parents, (next) => this.edgesAbove(next).flatMap((edge) => (chains(edge) ? edge.parent : [])));
  }
}

const chains = ({ kind }: AnyEdge): boolean => kind !== "instance-of";

function reach(first: string[], step: (node: string) => string[], enough = Number.POSITIVE_INFINITY): Set<string> {
  const found = new Set(first);
  for (const node of found) if (found.size < enough) for (const next of step(node)) found.add(next);
  return found;
}

function attach<Link>(index: Map<string, Link[]>, concept: string, edge: Link): void {
  // An array that starts with its item takes a fifth of the room of one that it is pushed to.
  if (!index.get(concept)?.push(edge)) index.set(concept, [edge]);
}
