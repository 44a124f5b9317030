import { obtain } from "../collections.js";
import type { Decision, IsAKind } from "../decisions/decision.js";
import { MergeHistory } from "../decisions/merge-history.js";
import type { Concepts } from "./concepts.js";
import { type Edge, Hierarchy } from "./hierarchy.js";

export interface TaxonomyEdge extends Edge {
  kind: IsAKind;
  origin: "ontology" | "decision" | "machine";
  probability?: number;
}

/** What the ontology and the decisions say about is-a, before anything is learned. */
export interface GivenEdges {
  /** Between current concepts: the ontology's, cycles and all, and then the decided ones, oldest first. */
  edges: TaxonomyEdge[];
  /** The paper's non-ontology. A term that is no concept has the IRI that it would get. */
  rejected: (Edge & { childLabel: string; parentLabel: string })[];
  /** Concepts that a person moved, to which the machine adds no parent. */
  pinned: Set<string>;
}

/** An edge between current concepts, with the IRIs by which it was stated before any merge. */
interface Statement {
  edge: TaxonomyEdge;
  stated: Edge;
  stands: boolean;
}

/** One edge for each pair. A later decision outranks an earlier one, and a subclass a mere skos:broader. */
function edgesOf(statements: Statement[]): TaxonomyEdge[] {
  const byPair = new Map<string, TaxonomyEdge>();
  for (const { edge } of statements.filter(({ stands }) => stands)) {
    const pair = `${edge.child} ${edge.parent}`;
    if (edge.origin === "decision") byPair.delete(pair);
    if (edge.kind !== "broader" || !byPair.has(pair)) byPair.set(pair, edge);
  }
  return [...byPair.values()];
}

/** Replays is-a decisions over an ontology's edges, minding when each merge came. The last decision on a pair stands. */
export function givenEdges(
  curated: readonly Required<Edge>[],
  decisions: readonly Decision[],
  concepts: Concepts,
): GivenEdges {
  const statements: Statement[] = [];
  const byChild = new Map<string, Statement[]>();
  const state = (edge: TaxonomyEdge, stated: Edge) => {
    const statement = { edge, stated, stands: true };
    statements.push(statement);
    obtain(byChild, edge.child, () => []).push(statement);
  };
  for (const stated of curated) {
    const [child, parent] = [concepts.get(stated.child)?.iri, concepts.get(stated.parent)?.iri];
    if (child && parent && child !== parent) state({ child, parent, kind: stated.kind, origin: "ontology" }, stated);
  }
  const merges = new MergeHistory(decisions, concepts);
  const rejected = new Map<string, GivenEdges["rejected"][number]>();
  const pinned = new Set<string>();
  for (const decision of decisions) {
    if (decision.type !== "is-a") continue;
    const [child, parent] = [decision.child, decision.parent].map((name) => concepts.resolve(name)?.iri ?? name.iri);
    const accepted = decision.verdict === "accept";
    const fromChild = (byChild.get(child) ?? []).filter(
      ({ stands, stated }) => stands && !merges.wereApart(stated.child, decision.child.iri, decision),
    );
    const onPair = fromChild.filter(
      ({ edge, stated }) => edge.parent === parent && !merges.wereApart(stated.parent, decision.parent.iri, decision),
    );
    const kind = decision.kind ?? edgesOf(onPair)[0]?.kind ?? "kind-of";
    for (const replaced of accepted && decision.move ? fromChild : onPair) replaced.stands = false;
    if (decision.move && !merges.wasMergedAfter(decision.child.iri, decision)) pinned.add(child);
    const pair = `${child} ${parent}`;
    if (accepted) {
      if (child === parent || !concepts.get(child) || !concepts.get(parent)) continue;
      state({ child, parent, kind, origin: "decision" }, { child: decision.child.iri, parent: decision.parent.iri });
      rejected.delete(pair);
    } else rejected.set(pair, { child, parent, childLabel: decision.child.label, parentLabel: decision.parent.label });
  }
  const edges = edgesOf(statements);
  for (const { child, parent } of edges) rejected.delete(`${child} ${parent}`);
  return { edges, rejected: [...rejected.values()], pinned };
}

/**
 * The taxonomy, which has no cycle. Decided edges go in first, newest first, then the ontology's, then the machine's by
 * probability. An edge that would close a cycle is left out, and so is a machine edge that implies a rejected pair or
 * adds nothing.
 */
export function effectiveEdges(given: GivenEdges, learned: readonly TaxonomyEdge[]): TaxonomyEdge[] {
  const hierarchy = new Hierarchy<TaxonomyEdge>();
  const add = (edge: TaxonomyEdge) => hierarchy.wouldCycle(edge.child, edge.parent) || hierarchy.add(edge);
  for (const edge of given.edges.toReversed()) if (edge.origin === "decision") add(edge);
  for (const edge of given.edges) if (edge.origin === "ontology") add(edge);

  const rejected = new Hierarchy(given.rejected);
  const impliesRejected = ({ child, parent }: Edge) =>
    [parent, ...hierarchy.ancestors(parent)].some((above) =>
      rejected.children(above).some((below) => below === child || hierarchy.implies(below, child)),
    );
  const likeliestFirst = learned.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  for (const edge of likeliestFirst) if (!given.pinned.has(edge.child) && !impliesRejected(edge)) add(edge);
  return hierarchy.edges.filter((edge) => edge.origin !== "machine" || !hierarchy.isRedundant(edge));
}
