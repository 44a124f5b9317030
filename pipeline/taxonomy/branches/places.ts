import { obtain } from "../../collections.js";
import type { GivenEdges } from "../effective-edges.js";
import { type Edge, Hierarchy } from "../hierarchy.js";
import type { Facet } from "./tag-space.js";

/** Where the machine has put concepts, whatever was decided about is-a. Parents come before their children. */
export interface Places {
  /** The head of a branch has null. */
  parents: Map<string, string | null>;
  /** By head. */
  facets: Map<string, Facet>;
}

/**
 * The places of the current concepts. The children of a merged concept follow it, and those of a lost one go up.
 * A branch that has lost its head is headed by the first of them.
 */
export function currentPlaces(places: Places, concepts: { get(iri: string): { iri: string } | undefined }): Places {
  const heirs = new Map<string, string>();
  const parents = new Map<string, string | null>();
  for (const stated of places.parents.keys()) {
    const concept = concepts.get(stated)?.iri;
    if (!concept || (concept !== stated && (places.parents.has(concept) || parents.has(concept)))) continue;
    const above = new Set([stated]);
    for (const each of above) above.add(places.parents.get(each) ?? stated);
    const path = [...above];
    // A concept into which one of its ancestors was merged takes that ancestor's place.
    const own = path.findLastIndex((each) => concepts.get(each)?.iri === concept);
    const parent = path.slice(own + 1).find((each) => concepts.get(each));
    const found = parent ? concepts.get(parent)?.iri : obtain(heirs, path[path.length - 1], () => concept);
    parents.set(concept, found && found !== concept ? found : null);
  }
  const facets = [...places.facets].map(([head, facet]) => [heirs.get(head) ?? "", facet] as const);
  return { parents, facets: new Map(facets.filter(([head]) => parents.get(head) === null)) };
}

/**
 * The parent of each concept that has no broader one. It is its place unless that would close a cycle, or put it
 * anywhere under a parent that was rejected for it. Then it goes up its branch, or to the `next` one.
 */
export function groupings(
  { parents }: Places,
  isA: readonly Edge[],
  given: GivenEdges,
  next: (concept: string) => string[],
): Map<string, string> {
  const tree = new Hierarchy<Edge>(isA);
  const rejected = new Hierarchy(given.rejected);
  const found = new Map<string, string>();
  const isRuledOn = (concept: string): number => Number(rejected.edgesAbove(concept).length > 0);
  for (const child of [...parents.keys()].sort((a, b) => isRuledOn(a) - isRuledOn(b))) {
    const place = parents.get(child);
    if (!place || tree.edgesAbove(child).length > 0 || given.pinned.has(child)) continue;
    const refused = new Set(rejected.parents(child));
    const isRefused = (parent: string) => [parent, ...tree.ancestors(parent)].some((each) => refused.has(each));
    const isAllowed = (parent: string) => !tree.wouldCycle(child, parent) && !(refused.size > 0 && isRefused(parent));
    const above = new Set([place]);
    for (const each of above) above.add(parents.get(each) ?? place);
    const parent = [...above].find(isAllowed) ?? (refused.size > 0 ? next(child).find(isAllowed) : undefined);
    if (!parent) continue;
    tree.add({ child, parent });
    found.set(child, parent);
  }
  return found;
}
