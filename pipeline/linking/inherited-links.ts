import { groupBy } from "../collections.js";
import type { Hierarchy } from "../taxonomy/hierarchy.js";
import { isAsserted, type Link } from "./link.js";
import { isDbpedia, namespaceOf } from "./titles.js";

const BY_ANCESTOR = 0.35;

/**
 * Proposes, for a concept with no match in a vocabulary, the match of its nearest ancestor that has one. DBpedia is
 * left out: it has an article for nearly everything, so a concept with no link there is only unrecognised.
 */
export function inheritedLinks(
  links: readonly Link[],
  concepts: readonly { iri: string; label: string }[],
  hierarchy: Hierarchy,
): Link[] {
  const labels = new Map(concepts.map(({ iri, label }) => [iri, label]));
  const aligned = links.filter(({ target }) => !isDbpedia(target.iri));
  return [...groupBy(aligned, ({ target }) => namespaceOf(target.iri)).values()].flatMap((toOne) => {
    const byConcept = groupBy(toOne, ({ concept }) => concept);
    const matchOf = (concept: string): Link | undefined => byConcept.get(concept)?.find(isAsserted);
    const nearest = hierarchy.nearestAmong([...byConcept.keys()].filter(matchOf));
    return concepts.flatMap(({ iri: concept }): Link[] => {
      const own = byConcept.get(concept) ?? [];
      if (own.some((link) => isAsserted(link) || (link.relation === "broad" && link.status === "proposed"))) return [];
      const match = matchOf(nearest.get(concept) ?? "");
      if (!match || own.some(({ target }) => target.iri === match.target.iri)) return [];
      const reason = `it lies under ${labels.get(match.concept)}, which is linked to it`;
      return [{ concept, target: match.target, relation: "broad", status: "proposed", score: BY_ANCESTOR, reason }];
    });
  });
}
