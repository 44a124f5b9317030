import { obtain } from "../collections.js";
import type { Concepts } from "./concepts.js";
import type { Decision, IsAKind } from "./decision.js";
import { type Edge, Hierarchy } from "./hierarchy.js";

export interface TaxonomyEdge extends Edge {
  kind: IsAKind;
  origin: "ontology" | "decision" | "machine";
  probability?: number;
}

/** What the ontology and the decisions say about is-a, before anything is learned. */
export interface GivenEdges {
  /** Between current concepts. An ontology's cycles are still in it. */
  edges: TaxonomyEdge[];
  /** The paper's non-ontology. A term that is no concept has the IRI that it would get. */
  rejected: (Edge & { childLabel: string; parentLabel: string })[];
  /** Concepts that a person moved, to which the machine adds no parent. */
  pinned: Set<string>;
}

/** Replays is-a decisions over an ontology's edges. The last decision on a pair stands. */
export function givenEdges(
  curated: readonly Required<Edge>[],
  decisions: readonly Decision[],
  concepts: Concepts,
): GivenEdges {
  const parentsOf = new Map<string, Map<string, TaxonomyEdge>>();
  const above = (child: string) => obtain(parentsOf, child, () => new Map<string, TaxonomyEdge>());
  for (const edge of curated) {
    const [child, parent] = [concepts.get(edge.child)?.iri, concepts.get(edge.parent)?.iri];
    if (!child || !parent || child === parent) continue;
    if (edge.kind !== "broader" || !above(child).has(parent))
      above(child).set(parent, { child, parent, kind: edge.kind, origin: "ontology" });
  }
  const rejected = new Map<string, GivenEdges["rejected"][number]>();
  const pinned = new Set<string>();
  for (const decision of decisions) {
    if (decision.type !== "is-a") continue;
    const [child, parent] = [decision.child, decision.parent].map((name) => concepts.resolve(name)?.iri ?? name.iri);
    if (decision.verdict === "reject") {
      above(child).delete(parent);
      if (decision.move) pinned.add(child);
      rejected.set(`${child} ${parent}`, {
        child,
        parent,
        childLabel: decision.child.label,
        parentLabel: decision.parent.label,
      });
    } else if (child !== parent && concepts.get(child) && concepts.get(parent)) {
      const kind = decision.kind ?? above(child).get(parent)?.kind ?? "kind-of";
      if (decision.move) {
        above(child).clear();
        pinned.add(child);
      }
      above(child).set(parent, { child, parent, kind, origin: "decision" });
      rejected.delete(`${child} ${parent}`);
    }
  }
  return {
    edges: [...parentsOf.values()].flatMap((edges) => [...edges.values()]),
    rejected: [...rejected.values()],
    pinned,
  };
}

/**
 * The taxonomy, which has no cycle. Decided edges go in first, then the ontology's, then the machine's by probability;
 * an edge that would close a cycle is left out, and so is a machine edge that implies a rejected pair or adds nothing.
 */
export function effectiveEdges(given: GivenEdges, learned: readonly TaxonomyEdge[]): TaxonomyEdge[] {
  const hierarchy = new Hierarchy<TaxonomyEdge>();
  const add = (edge: TaxonomyEdge) => hierarchy.wouldCycle(edge.child, edge.parent) || hierarchy.add(edge);
  for (const origin of ["decision", "ontology"]) given.edges.filter((edge) => edge.origin === origin).forEach(add);

  const rejected = new Hierarchy(given.rejected);
  const impliesRejected = ({ child, parent }: Edge) =>
    [parent, ...hierarchy.ancestors(parent)].some((above) =>
      rejected.children(above).some((below) => below === child || hierarchy.implies(below, child)),
    );
  const likeliestFirst = learned.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  for (const edge of likeliestFirst) if (!given.pinned.has(edge.child) && !impliesRejected(edge)) add(edge);
  return hierarchy.edges.filter((edge) => edge.origin !== "machine" || !hierarchy.isRedundant(edge));
}
