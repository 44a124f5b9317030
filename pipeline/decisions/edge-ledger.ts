import type { TaxonomyEdge } from "../taxonomy/effective-edges.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";

/** An edge as it was stated, before any merge, so that a split gives each concept its own back. */
interface Statement {
  edge: TaxonomyEdge;
  order: number;
  /** The merged or dropped concept on whose account it does not count. */
  asideFor?: string;
}

/** The edge between two current concepts, as the weightiest of its statements has it. */
interface LedgerEdge extends TaxonomyEdge {
  order: number;
  statements: Statement[];
}

const WEIGHTS = { machine: 0, ontology: 1, agent: 2, decision: 3 };
/** An edge that is inferred from two is as doubtful as the more doubtful one. */
const DOUBTS = ["machine", "agent", "decision", "ontology"] as const;

function outranks({ edge, order }: Statement, pair: LedgerEdge): boolean {
  if (edge.origin !== pair.origin) return WEIGHTS[edge.origin] > WEIGHTS[pair.origin];
  if (edge.origin === "machine") return (edge.probability ?? 0) > (pair.probability ?? 0);
  return edge.origin === "ontology" ? edge.kind !== "broader" : order > pair.order;
}

/** The edge from a dropped concept's child to its parent. */
function bridge(lower: LedgerEdge, upper: LedgerEdge): TaxonomyEdge {
  const origin = DOUBTS.find((each) => each === lower.origin || each === upper.origin) ?? "ontology";
  const kind = upper.kind === "kind-of" ? lower.kind : "broader";
  const probability = (lower.probability ?? 1) * (upper.probability ?? 1);
  return { child: lower.child, parent: upper.parent, kind, origin, ...(origin === "machine" && { probability }) };
}

/** The is-a edges while decisions are applied to them. */
export class EdgeLedger {
  readonly hierarchy = new Hierarchy<LedgerEdge>();
  /** Concepts that were moved, to which the machine adds no parent. */
  readonly pinned = new Set<string>();
  /** For a child of a dropped concept that had no parent here: that concept, whose place in the tree it takes. */
  readonly stranded = new Map<string, string>();
  /** The concepts whose parents may differ from those at the start, or have had a part in a change. */
  readonly changed = new Set<string>();
  readonly #mergedInto = new Map<string, string>();
  readonly #refused = new Set<string>();
  #aside: Statement[] = [];
  #count = 0;

  constructor(edges: Iterable<TaxonomyEdge>) {
    for (const edge of edges) this.#enter({ edge, order: this.#count++, asideFor: undefined }, edge.child, edge.parent);
  }

  /** In the order in which they were stated. With no children named, all. */
  edgesAbove(children?: Iterable<string>): TaxonomyEdge[] {
    return (children ? [...children].flatMap((child) => this.hierarchy.edgesAbove(child)) : this.hierarchy.edges)
      .sort((a, b) => a.order - b.order)
      .map(({ child, parent, order, statements }) => ({
        ...(statements.find((each) => each.order === order) as Statement).edge,
        child,
        parent,
      }));
  }

  /** Whether one of the two is above the other. */
  areInLine(one: string, other: string): boolean {
    return this.hierarchy.wouldCycle(one, other) || this.hierarchy.wouldCycle(other, one);
  }

  state(edge: TaxonomyEdge): void {
    this.changed.add(edge.child);
    this.#enter({ edge, order: this.#count++, asideFor: undefined });
  }

  accept(edge: TaxonomyEdge): void {
    this.hierarchy.remove(edge.child, edge.parent);
    this.#refused.delete(`${edge.child} ${edge.parent}`);
    this.state(edge);
  }

  reject(child: string, parent: string): void {
    this.hierarchy.remove(child, parent);
    this.changed.add(child);
    this.#refused.add(`${child} ${parent}`);
  }

  /** Takes the concept from all its parents. */
  detach(concept: string): void {
    for (const parent of this.hierarchy.parents(concept)) this.hierarchy.remove(concept, parent);
    this.changed.add(concept);
    this.pinned.add(concept);
    this.stranded.delete(concept);
  }

  /** The concept's edges go to the other, but for a guessed parent of one that has a place already. */
  merge(concept: string, into: string, inPlace = false): void {
    const hasPlace = this.pinned.has(into) || this.hierarchy.parents(into).some((parent) => parent !== concept);
    const above = this.#take(this.hierarchy.edgesAbove(concept));
    const below = this.#take(this.hierarchy.edgesBelow(concept));
    this.#mergedInto.set(concept, into);
    this.changed.add(concept).add(into);
    for (const each of above) if (inPlace || (hasPlace && each.edge.origin === "machine")) each.asideFor = concept;
    for (const statement of [...above, ...below]) this.#enter(statement);
  }

  /** The concept's children go to its parents. */
  drop(concept: string): void {
    const [above, below] = [this.hierarchy.edgesAbove(concept), this.hierarchy.edgesBelow(concept)];
    this.#take(below);
    this.changed.add(concept);
    const place = this.stranded.get(concept) ?? (this.pinned.has(concept) ? undefined : concept);
    for (const { child } of below) if (place && above.length === 0) this.stranded.set(child, place);
    for (const statement of this.#take(above)) this.#enter({ ...statement, asideFor: concept });
    for (const edge of below.flatMap((lower) => above.map((upper) => bridge(lower, upper)))) {
      if (!this.#refused.has(`${edge.child} ${edge.parent}`)) this.state(edge);
    }
  }

  /** Brings back a merged concept with its edges, or a dropped one under its parents. */
  restore(concept: string): void {
    const statements = [...this.#take(this.hierarchy.edgesAround(this.#current(concept))), ...this.#aside];
    this.#aside = [];
    this.#mergedInto.delete(concept);
    for (const each of statements) this.#enter(each.asideFor === concept ? { ...each, asideFor: undefined } : each);
  }

  #current(iri: string): string {
    while (this.#mergedInto.has(iri)) iri = this.#mergedInto.get(iri) as string;
    return iri;
  }

  #enter(
    statement: Statement,
    child = this.#current(statement.edge.child),
    parent = this.#current(statement.edge.parent),
  ): void {
    const { edge, order, asideFor } = statement;
    const pair = this.hierarchy.edge(child, parent);
    const { kind, origin, probability } = edge;
    if (asideFor || child === parent) this.#aside.push(statement);
    else if (!pair) this.hierarchy.add({ child, parent, kind, origin, probability, order, statements: [statement] });
    else {
      pair.statements.push(statement);
      if (outranks(statement, pair)) Object.assign(pair, { kind, origin, probability, order });
    }
  }

  #take(pairs: readonly LedgerEdge[]): Statement[] {
    return pairs.flatMap(({ child, parent, statements }) => {
      this.hierarchy.remove(child, parent);
      this.changed.add(child);
      return statements;
    });
  }
}
