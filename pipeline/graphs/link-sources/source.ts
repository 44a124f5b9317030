import { groupBy, obtain } from "../../collections.js";
import { nameKey } from "../../linking/titles.js";
import type { Triple } from "../../rdf/triple.js";
import { dct, PREFIXES, RDF_TYPE, rdfs, skos } from "../../rdf/vocabulary.js";

/** Every source speaks of its resources in these terms, which are DBpedia's own. */
export const TERMS = {
  label: rdfs("label"),
  alias: skos("altLabel"),
  description: rdfs("comment"),
  redirect: `${PREFIXES.dbo}wikiPageRedirects`,
  sense: `${PREFIXES.dbo}wikiPageDisambiguates`,
  category: dct("subject"),
  type: RDF_TYPE,
  superclass: rdfs("subClassOf"),
} as const;

/** A body of resources to link to. It may be far too large to load, so it gives out only the parts asked for. */
export interface LinkSource {
  /** The labels and aliases whose `nameKey` is among the keys. */
  named(keys: readonly string[]): Triple[];
  about(resources: readonly string[]): Triple[];
}

export const isName = ({ predicate }: Triple): boolean => predicate === TERMS.label || predicate === TERMS.alias;

/** A source that is small enough to hold. */
export function sourceInMemory(triples: readonly Triple[]): LinkSource {
  const bySubject = groupBy(triples, ({ subject }) => subject);
  const byKey = new Map<string, Triple[]>();
  for (const triple of triples) if (isName(triple)) obtain(byKey, nameKey(triple.object), () => []).push(triple);
  return {
    named: (keys) => keys.filter((key) => byKey.has(key)).flatMap((key) => byKey.get(key) ?? []),
    about: (resources) => resources.flatMap((resource) => bySubject.get(resource) ?? []),
  };
}

/** Several sources as one, such as DBpedia's labels and its redirects, which come in separate files. */
export function combinedSource(sources: readonly LinkSource[]): LinkSource {
  return {
    named: (keys) => sources.flatMap((source) => source.named(keys)),
    about: (resources) => sources.flatMap((source) => source.about(resources)),
  };
}
