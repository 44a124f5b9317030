import type { IsAKind } from "../decisions/decision.js";
import { type Edge, Hierarchy } from "./hierarchy.js";

export interface TaxonomyEdge extends Edge {
  kind: IsAKind;
  /** "decision" is a person's. */
  origin: "ontology" | "decision" | "agent" | "machine";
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
  /** The dropped parent of each concept that the drop left with none. */
  stranded?: Map<string, string>;
}

export const isDecided = ({ origin }: TaxonomyEdge): boolean => origin === "decision" || origin === "agent";

/**
 * The taxonomy, which has no cycle. Decided edges go in first, newest first, then the ontology's, then the machine's by
 * probability. An edge that would close a cycle is left out, and so is a machine edge that stands beside a
 * decided one, implies a rejected pair or adds nothing.
 */
export function effectiveEdges(given: GivenEdges, learned: readonly TaxonomyEdge[]): TaxonomyEdge[] {
  const hierarchy = new Hierarchy<TaxonomyEdge>();
  const add = (edge: TaxonomyEdge) => hierarchy.wouldCycle(edge.child, edge.parent) || hierarchy.add(edge);
  for (const edge of given.edges.toReversed()) if (isDecided(edge)) add(edge);
  for (const edge of given.edges) if (edge.origin === "ontology") add(edge);

  const rejected = new Hierarchy(given.rejected);
  const impliesRejected = ({ child, parent }: Edge) =>
    [parent, ...hierarchy.ancestors(parent)].some((above) =>
      rejected.children(above).some((below) => below === child || hierarchy.implies(below, child)),
    );
  const likeliestFirst = learned.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  for (const edge of likeliestFirst)
    if (!hierarchy.edgesAbove(edge.child).some(isDecided) && !impliesRejected(edge)) add(edge);
  return hierarchy.edges.filter((edge) => edge.origin !== "machine" || !hierarchy.isRedundant(edge));
}
