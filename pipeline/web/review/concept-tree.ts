import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { Hierarchy } from "../../taxonomy/hierarchy.js";

export type DrawnEdge = TaxonomyEntry["edges"][number] & { child: string };

/** What a branch of no subject holds. */
export const FACETS = { places: "places", names: "vendors and products", general: "tags of no subject" };

/** No person has looked at it. */
export const isGuess = ({ origin }: DrawnEdge): boolean => origin === "machine" || origin === "agent";

/** The taxonomy as the server lists it, ready to be walked. The largest branch comes first, and those of no subject last. */
export class ConceptTree {
  readonly hierarchy: Hierarchy<DrawnEdge>;
  readonly roots: TaxonomyEntry[];
  readonly #byIri: Map<string, TaxonomyEntry>;

  constructor(readonly concepts: TaxonomyEntry[]) {
    this.#byIri = new Map(concepts.map((concept) => [concept.iri, concept]));
    const ordered = concepts.toSorted((a, b) => b.branchApis - a.branchApis);
    this.hierarchy = new Hierarchy(ordered.flatMap(({ iri, edges }) => edges.map((edge) => ({ ...edge, child: iri }))));
    const rank = ({ iri, facet }: TaxonomyEntry) => (this.hierarchy.edgesBelow(iri).length === 0 ? 2 : facet ? 1 : 0);
    this.roots = ordered.filter(({ edges }) => edges.length === 0).sort((a, b) => rank(a) - rank(b));
  }

  get(iri: string | undefined): TaxonomyEntry | undefined {
    return this.#byIri.get(iri ?? "");
  }

  children(iri: string): TaxonomyEntry[] {
    return this.hierarchy.children(iri).flatMap((child) => this.get(child) ?? []);
  }

  /** The concepts, and all that is above them. */
  withAncestors(iris: Iterable<string>): Set<string> {
    const found = new Set(iris);
    for (const iri of found) for (const parent of this.hierarchy.parents(iri)) found.add(parent);
    return found;
  }
}
