import { compareText, groupBy, obtain, tally } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readTree, TREE_GRAPHS, type TreeEdge } from "../graphs/tree.js";
import { PREFIXES, skos } from "../rdf/vocabulary.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Facet } from "../taxonomy/branches/tag-space.js";
import type { Concept, ConceptNotes } from "../taxonomy/concepts.js";

export interface TaxonomyEntry
  extends Pick<Concept, "iri" | "label" | "altLabels" | "definition" | "origin">,
    Partial<ConceptNotes> {
  broader: string[];
  /** Its place in the tree when it has no broader concept. This is no claim of is-a. */
  groupedUnder: string | null;
  /** How it came by each broader concept, or by its grouping. */
  edges: Omit<TreeEdge, "child">[];
  /** Set on the head of a branch whose tags are no subject. */
  facet?: Facet;
  /** DBpedia IRIs, best first. */
  links: string[];
  /** The APIs tagged with this very concept. */
  apis: number;
  /** The APIs tagged with it or with anything under it in the tree, each once. */
  branchApis: number;
}

const MATCHES = new Set(["exactMatch", "closeMatch"].map(skos));

async function dbpediaLinks(graphs: Graphs): Promise<Map<string, string[]>> {
  const links = new Map<string, string[]>();
  await graphs.scan("links", ({ subject, predicate, object }) => {
    const isDbpedia = object.startsWith(PREFIXES.dbr) || object.startsWith(PREFIXES.dbo);
    if (MATCHES.has(predicate) && isDbpedia) obtain(links, subject, () => []).push(object);
  });
  return links;
}

/** The number of APIs tagged with each concept. Reads "themes". */
export function readConceptUses(graphs: Graphs): Promise<Map<string, number>> {
  return graphs.remember("concept-uses", { reads: ["themes"], persist: true }, async (inputs) =>
    tally((await inputs.triples("themes")).map(({ object }) => object)),
  );
}

/** The number of APIs under each concept of the tree. Reads "themes" and TREE_GRAPHS. */
export function readBranchUses(graphs: Graphs): Promise<Map<string, number>> {
  return graphs.remember("branch-uses", { reads: ["themes", ...TREE_GRAPHS] }, async (inputs) => {
    const tree = await readTree(inputs);
    const uses = new Map<string, number>();
    for (const themes of groupBy(await inputs.triples("themes"), ({ subject }) => subject).values()) {
      const covering = new Set(themes.map(({ object }) => object));
      for (const concept of covering) {
        uses.set(concept, (uses.get(concept) ?? 0) + 1);
        for (const { parent } of tree.edgesAbove(concept)) covering.add(parent);
      }
    }
    return uses;
  });
}

/** Every concept, or one and all that is under it; the most used first. */
export async function taxonomy(project: Readable, { under }: { under?: string } = {}): Promise<TaxonomyEntry[]> {
  const graphs = await project.read();
  const [concepts, tree, links, uses, branchUses] = await Promise.all([
    readConcepts(graphs),
    readTree(graphs),
    dbpediaLinks(graphs),
    readConceptUses(graphs),
    readBranchUses(graphs),
  ]);
  const top = under === undefined ? undefined : concepts.require(under).iri;
  const branch = top ? tree.descendants(top).add(top) : undefined;
  const isListed = (iri: string) => branch?.has(iri) ?? true;
  const parentsOf = (iri: string, isGrouping: boolean) =>
    tree
      .edgesAbove(iri)
      .flatMap(({ kind, parent }) => ((kind === "grouped") === isGrouping && isListed(parent) ? parent : []));
  return concepts.all
    .filter(({ iri }) => isListed(iri))
    .map(({ iri, label, altLabels, definition, notes, origin }) => ({
      iri,
      label,
      altLabels,
      definition,
      ...notes,
      origin,
      broader: parentsOf(iri, false),
      groupedUnder: parentsOf(iri, true)[0] ?? null,
      edges: tree.edgesAbove(iri).map(({ child: _child, ...edge }) => edge),
      facet: tree.facets.get(iri),
      links: links.get(iri) ?? [],
      apis: uses.get(iri) ?? 0,
      branchApis: branchUses.get(iri) ?? 0,
    }))
    .sort((a, b) => b.apis - a.apis || compareText(a.label, b.label));
}
