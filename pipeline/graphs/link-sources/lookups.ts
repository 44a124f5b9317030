import { unique } from "../../collections.js";
import type { NameMatch } from "../../linking/link.js";
import { nameKey } from "../../linking/titles.js";
import type { Triple } from "../../rdf/triple.js";
import { dbpediaOntology, starterIndex } from "./bundled-triples.js";
import { findCandidates } from "./candidates.js";
import { combinedSource, isName, type LinkSource, sourceInMemory } from "./source.js";

type Matches = Map<string, NameMatch[]>;

/** The DBpedia resources of each key: in imported sources, and with `references` in the starter index too. */
export function findResources(imported: LinkSource[], references: boolean, keys: string[]): Matches {
  const [starter, ontology] = references ? [starterIndex(), dbpediaOntology()] : [[], []];
  // The ontology supplies the superclasses of a resource's types, but no resources of its own.
  const superclasses: LinkSource = { named: () => [], about: sourceInMemory(ontology).about };
  return findCandidates(combinedSource([sourceInMemory(starter), ...imported, superclasses]), keys);
}

export const findTerms = (triples: Triple[], keys: string[]): Matches => findCandidates(sourceInMemory(triples), keys);

/** The answers for every name in the bundled sources. They never change, so the build asks once and saves them. */
export function findAllBundled(): Record<"resources" | "classes", [string, NameMatch[]][]> {
  const keysIn = (triples: Triple[]): string[] => unique(triples.filter(isName).map(({ object }) => nameKey(object)));
  return {
    resources: [...findResources([], true, keysIn(starterIndex()))],
    classes: [...findTerms(dbpediaOntology(), keysIn(dbpediaOntology()))],
  };
}
