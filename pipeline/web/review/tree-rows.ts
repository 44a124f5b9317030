import type { Proposal } from "../../actions/proposals.js";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { groupBy } from "../../collections.js";
import type { ConceptTree, DrawnEdge } from "./concept-tree.js";

/** A concept or a proposed pair, at one place in the tree. */
export interface TreeRow {
  key: string;
  label: string;
  depth: number;
  /** The key of the row above it in the hierarchy. */
  above?: string;
  concept?: TaxonomyEntry;
  /** How the concept came under the row above. */
  edge?: DrawnEdge;
  proposal?: Proposal;
  /** Undefined for a leaf. */
  isOpen?: boolean;
  /** The proposals directly under a closed row. */
  folded: number;
}

interface RowChoice {
  /** Whether a concept's branch is open. All are by default. */
  opens?(iri: string): boolean;
  /** With it, only the rows that pass are listed, under their ancestors. */
  wanted?(label: string, concept?: TaxonomyEntry): boolean;
}

type RowPlace = Pick<TreeRow, "depth" | "above"> & { concept: TaxonomyEntry; parent?: string };

/**
 * The tree as a flat list, with each proposed pair under its parent. A concept stands under each of its parents, but
 * its branch is drawn only once, so the list grows with the edges and not with the paths.
 */
export function treeRows(tree: ConceptTree, proposals: Proposal[] = [], { opens, wanted }: RowChoice = {}): TreeRow[] {
  const pairs = proposals.filter(({ type, standing }) => type === "is-a" && !standing);
  const proposedUnder = groupBy(pairs, ({ parentIri }) => parentIri);
  const kept =
    wanted &&
    tree.withAncestors([
      ...tree.concepts.filter((concept) => wanted(concept.label, concept)).map(({ iri }) => iri),
      ...pairs.filter(({ child }) => wanted(child)).map(({ parentIri = "" }) => parentIri),
    ]);
  const isKept = ({ iri }: TaxonomyEntry) => kept?.has(iri) ?? true;

  const rows: TreeRow[] = [];
  const drawn = new Set<string>();
  const waiting = tree.roots.filter(isKept).map((concept): RowPlace => ({ concept, depth: 0 }));
  waiting.reverse();
  for (let place = waiting.pop(); place; place = waiting.pop()) {
    const { concept, depth, above, parent = "" } = place;
    const { iri, label } = concept;
    const key = `${parent} ${iri}`;
    const isRepeat = drawn.has(iri);
    drawn.add(iri);
    const children = isRepeat ? [] : tree.children(iri).filter(isKept);
    const proposed = isRepeat ? [] : (proposedUnder.get(iri) ?? []);
    const newcomers = proposed.filter(
      ({ child, childIri = "" }) =>
        !tree.hierarchy.edge(childIri, iri) && (!wanted || wanted(child) || wanted(label, concept)),
    );
    const isOpen = children.length + newcomers.length > 0 ? Boolean(wanted) || (opens?.(iri) ?? true) : undefined;
    const edge = tree.hierarchy.edge(iri, parent);
    const proposal = proposedUnder.get(parent)?.find(({ childIri }) => childIri === iri);
    rows.push({ key, label, depth, above, concept, edge, proposal, isOpen, folded: isOpen ? 0 : proposed.length });
    if (!isOpen) continue;
    for (const one of newcomers.sort((a, b) => b.probability - a.probability)) {
      rows.push({ key: one.id, label: one.child, depth: depth + 1, above: key, proposal: one, folded: 0 });
    }
    for (const child of children.reverse()) waiting.push({ concept: child, depth: depth + 1, above: key, parent: iri });
  }
  return rows;
}
