import { groupBy } from "../collections.js";
import type { LinkRelation } from "../decisions/decision.js";
import type { Link } from "./link.js";
import { namespaceOf, titleOf } from "./titles.js";

/** What a person said of a link: in an imported ontology, or in a decision. */
export interface LinkRuling {
  concept: string;
  target: string;
  status: "imported" | "accepted" | "rejected";
  relation?: LinkRelation;
  agent?: boolean;
}

const pairOf = (concept: string, target: string): string => `${concept} ${target}`;

/**
 * The links after review; of two rulings on a pair the later counts. A person's match displaces the machine's in
 * the same vocabulary and comes first. A rejection promotes no runner-up, which the machine thought less of.
 */
export function applyRulings(proposed: readonly Link[], rulings: readonly LinkRuling[]): Link[] {
  const links = new Map(proposed.map((link) => [pairOf(link.concept, link.target.iri), link]));
  for (const { concept, target: iri, status, relation = "close", agent } of rulings) {
    const known = links.get(pairOf(concept, iri)) ?? {
      concept,
      target: { iri, title: titleOf(iri), description: "", classes: [] },
      reason: status === "imported" ? "the imported ontology gives it" : "a reviewer named it",
    };
    links.set(pairOf(concept, iri), { ...known, relation, status, agent });
  }
  return [...groupBy(links.values(), ({ concept }) => concept).values()].flatMap((own) => {
    const matches = own.filter(
      ({ status, relation }) => (status === "accepted" || status === "imported") && relation !== "broad",
    );
    const settled = new Set(matches.map(({ target }) => namespaceOf(target.iri)));
    const isDisplaced = ({ status, target }: Link) => status === "machine-made" && settled.has(namespaceOf(target.iri));
    const others = own.filter((link) => !matches.includes(link));
    return [...matches, ...others.map((link): Link => (isDisplaced(link) ? { ...link, status: "proposed" } : link))];
  });
}
