import { compareText, obtain, tally } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { PREFIXES, skos } from "../rdf/vocabulary.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { TaxonomyEdge } from "../taxonomy/effective-edges.js";

export interface TaxonomyEntry extends Pick<Concept, "iri" | "label" | "altLabels" | "definition" | "origin"> {
  broader: string[];
  /** How each broader concept came to be one. */
  edges: Omit<TaxonomyEdge, "child">[];
  /** DBpedia IRIs, best first. */
  links: string[];
  /** The APIs tagged with this very concept. */
  apis: number;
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

/** Every concept, or one and all that is under it; the most used first. */
export async function taxonomy(project: Readable, { under }: { under?: string } = {}): Promise<TaxonomyEntry[]> {
  const graphs = await project.read();
  const [concepts, hierarchy, links, uses] = await Promise.all([
    readConcepts(graphs),
    readHierarchy(graphs),
    dbpediaLinks(graphs),
    readConceptUses(graphs),
  ]);
  const top = under === undefined ? undefined : concepts.require(under).iri;
  const branch = top ? hierarchy.descendants(top).add(top) : undefined;
  const isListed = (iri: string) => branch?.has(iri) ?? true;
  return concepts.all
    .filter(({ iri }) => isListed(iri))
    .map(({ iri, label, altLabels, definition, origin }) => ({
      iri,
      label,
      altLabels,
      definition,
      origin,
      broader: hierarchy.parents(iri).filter(isListed),
      edges: hierarchy.edgesAbove(iri).map(({ child: _child, ...edge }) => edge),
      links: links.get(iri) ?? [],
      apis: uses.get(iri) ?? 0,
    }))
    .sort((a, b) => b.apis - a.apis || compareText(a.label, b.label));
}
