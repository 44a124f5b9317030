import { compareText, obtain, tally } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readTree, requireConcept, TREE_GRAPHS, type TreeEdge } from "../graphs/tree.js";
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

/** Each API's concepts, as positions in `iris`. A decision on the tree leaves it as it is. Reads "themes". */
function readThemeLists(graphs: Graphs): Promise<{ iris: string[]; byApi: number[][] }> {
  return graphs.remember("theme-lists", { reads: ["themes"] }, async (inputs) => {
    const [positions, byApi] = [new Map<string, number>(), new Map<string, number[]>()];
    await inputs.scan("themes", ({ subject, object }) => {
      obtain(byApi, subject, () => []).push(obtain(positions, object, () => positions.size));
    });
    return { iris: [...positions.keys()], byApi: [...byApi.values()] };
  });
}

/** The number of APIs under each concept of the tree. Reads "themes" and TREE_GRAPHS. */
export function readBranchUses(graphs: Graphs): Promise<Map<string, number>> {
  return graphs.remember("branch-uses", { reads: ["themes", ...TREE_GRAPHS] }, async (inputs) => {
    const [tree, { iris, byApi }] = await Promise.all([readTree(inputs), readThemeLists(inputs)]);
    const positions = new Map(iris.map((iri, position) => [iri, position]));
    // The map grows while it is walked, by the concepts that only have APIs below them.
    const parents = Array.from(positions.keys(), (iri) =>
      tree.parents(iri).map((parent) => obtain(positions, parent, () => positions.size)),
    );
    const [uses, lastApi] = [new Int32Array(positions.size), new Int32Array(positions.size).fill(-1)];
    const count = (concepts: number[], api: number) => {
      const waiting = [...concepts];
      for (let concept = waiting.pop(); concept !== undefined; concept = waiting.pop()) {
        if (lastApi[concept] === api) continue;
        lastApi[concept] = api;
        uses[concept]++;
        for (const parent of parents[concept]) waiting.push(parent);
      }
    };
    byApi.forEach(count);
    return new Map(Array.from(positions, ([iri, position]) => [iri, uses[position]]));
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
  const top = under === undefined ? undefined : (await requireConcept(graphs, under)).iri;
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
