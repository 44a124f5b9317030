import { obtain } from "../collections.js";
import type { GivenEdges } from "../taxonomy/effective-edges.js";
import type { Reference } from "./decision.js";
import type { Replay } from "./replay.js";

/** The concepts that each is related to, by the ontology and the decisions. */
export function relatedIn(replay: Replay): Map<string, Set<string>> {
  const related = new Map<string, Set<string>>();
  const { editor, ledger } = replay;
  const rule = (first: string, second: string, holds: boolean) => {
    const [one, other] = [editor.current(first), editor.current(second)];
    if (!one || !other || one === other || one.dropped || other.dropped) return;
    obtain(related, one.iri, () => new Set())[holds ? "add" : "delete"](other.iri);
    obtain(related, other.iri, () => new Set())[holds ? "add" : "delete"](one.iri);
  };
  for (const concept of editor.concepts.values()) for (const other of concept.related) rule(concept.iri, other, true);
  for (const { verdict, concept, other } of replay.ofType("related")) {
    const [one, two] = [replay.iriOf(concept), replay.iriOf(other)];
    // SKOS lets no concept be related to one above it, which a later edge may have made of it.
    rule(one, two, verdict === "accept" && !ledger.areInLine(one, two));
  }
  return related;
}

/** The pairs that were rejected and have no edge now. To relate two concepts is to reject both ways. */
export function rejectedIn(replay: Replay): GivenEdges["rejected"] {
  const rejected = new Map<string, GivenEdges["rejected"][number]>();
  const rule = (below: Reference, above: Reference, isRejected: boolean) => {
    const [child, parent] = [replay.iriOf(below), replay.iriOf(above)];
    if (!isRejected || replay.ledger.hierarchy.edge(child, parent)) rejected.delete(`${child} ${parent}`);
    else rejected.set(`${child} ${parent}`, { child, parent, childLabel: below.label, parentLabel: above.label });
  };
  for (const { verdict, child, parent } of replay.ofType("is-a")) rule(child, parent, verdict === "reject");
  let related: Map<string, Set<string>> | undefined;
  for (const { concept, other } of replay.ofType("related")) {
    related ??= relatedIn(replay);
    if (!related.get(replay.iriOf(concept))?.has(replay.iriOf(other))) continue;
    rule(concept, other, true);
    rule(other, concept, true);
  }
  return [...rejected.values()];
}

/** What the ontology and the decisions say about is-a: all edges, or only those above the `children`. */
export function givenEdges(replay: Replay, children?: Iterable<string>): GivenEdges {
  const { editor, ledger } = replay;
  const stands = (iri: string) => editor.concepts.get(iri)?.dropped === false;
  const edges = ledger.edgesAbove(children).filter(({ child, parent }) => stands(child) && stands(parent));
  return { edges, rejected: rejectedIn(replay), pinned: ledger.pinned, stranded: ledger.stranded };
}
