import type { QueueItem } from "../../actions/queue.js";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { groupBy, obtain } from "../../collections.js";

/** A concept or a proposed pair, at one place in the tree. */
export interface TreeRow {
  key: string;
  label: string;
  depth: number;
  /** The key of the row above it in the hierarchy. */
  above?: string;
  concept?: TaxonomyEntry;
  /** How the concept came under the row above. */
  edge?: TaxonomyEntry["edges"][number];
  proposal?: QueueItem;
  /** Undefined for a leaf. */
  isOpen?: boolean;
  /** The proposals directly under a closed row. */
  folded: number;
}

interface TreeView {
  /** The IRIs of the concepts whose branches are closed. */
  closed: ReadonlySet<string>;
  /** With it, only the rows that pass are listed, under their ancestors. */
  wanted?(label: string, concept?: TaxonomyEntry): boolean;
}

type Place = Pick<TreeRow, "depth" | "above"> & { parent?: string };

/** The concepts that are wanted or lead to something wanted. */
function onPaths(concepts: TaxonomyEntry[], pairs: QueueItem[], wanted: Required<TreeView>["wanted"]): Set<string> {
  const parents = new Map(concepts.map(({ iri, broader }) => [iri, broader]));
  const kept = new Set([
    ...concepts.filter((concept) => wanted(concept.label, concept)).map(({ iri }) => iri),
    ...pairs.filter(({ subject }) => wanted(subject.label)).map(({ object }) => object?.iri ?? ""),
  ]);
  for (const iri of kept) for (const parent of parents.get(iri) ?? []) kept.add(parent);
  return kept;
}

/**
 * The tree as a flat list, with each proposed pair under its parent. A concept stands under each of its parents, but
 * its branch is drawn only once, so the list grows with the edges and not with the paths.
 */
export function treeRows(concepts: TaxonomyEntry[], proposals: QueueItem[], { closed, wanted }: TreeView): TreeRow[] {
  const pairs = proposals.filter(({ ruling }) => ruling.type === "is-a");
  const proposedUnder = groupBy(pairs, ({ object }) => object?.iri);
  const kept = wanted && onPaths(concepts, pairs, wanted);
  const childrenOf = new Map<string | undefined, TaxonomyEntry[]>();
  for (const concept of concepts.filter(({ iri }) => kept?.has(iri) ?? true)) {
    for (const parent of concept.broader.length ? concept.broader : [undefined]) {
      obtain(childrenOf, parent, () => []).push(concept);
    }
  }

  const rows: TreeRow[] = [];
  const drawn = new Set<string>();
  const add = (concept: TaxonomyEntry, { depth, above, parent }: Place): void => {
    const { iri, label } = concept;
    const key = `${parent ?? ""} ${iri}`;
    const isRepeat = drawn.has(iri);
    drawn.add(iri);
    const children = isRepeat ? [] : (childrenOf.get(iri) ?? []);
    const proposed = isRepeat ? [] : (proposedUnder.get(iri) ?? []);
    const newcomers = proposed.filter(
      ({ subject }) =>
        !children.some((child) => child.iri === subject.iri) &&
        (!wanted || wanted(subject.label) || wanted(label, concept)),
    );
    const isOpen = children.length + newcomers.length > 0 ? Boolean(wanted) || !closed.has(iri) : undefined;
    const edge = concept.edges.find((one) => one.parent === parent);
    const proposal = parent ? proposedUnder.get(parent)?.find(({ subject }) => subject.iri === iri) : undefined;
    rows.push({ key, label, depth, above, concept, edge, proposal, isOpen, folded: isOpen ? 0 : proposed.length });
    if (!isOpen) return;
    for (const one of newcomers.sort((a, b) => b.score - a.score)) {
      rows.push({ key: one.id, label: one.subject.label, depth: depth + 1, above: key, proposal: one, folded: 0 });
    }
    for (const child of children) add(child, { depth: depth + 1, above: key, parent: iri });
  };

  // Branches come before loose concepts. Proposals play no part in the order, so that deciding moves little.
  const parents = new Set(concepts.flatMap(({ broader }) => broader));
  const roots = (childrenOf.get(undefined) ?? []).sort(
    (a, b) => Number(parents.has(b.iri)) - Number(parents.has(a.iri)),
  );
  for (const root of roots) add(root, { depth: 0 });
  return rows;
}
