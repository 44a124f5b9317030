import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { Hierarchy } from "../../taxonomy/hierarchy.js";

export type ShownEdge = TaxonomyEntry["edges"][number] & { child: string };

/** The taxonomy as the server lists it, ready to be walked. Siblings keep the list's order. */
export class ConceptTree {
  readonly hierarchy: Hierarchy<ShownEdge>;
  readonly roots: TaxonomyEntry[];
  readonly #byIri: Map<string, TaxonomyEntry>;

  constructor(readonly concepts: TaxonomyEntry[]) {
    this.#byIri = new Map(concepts.map((concept) => [concept.iri, concept]));
    this.hierarchy = new Hierarchy(
      concepts.flatMap(({ iri, edges }) => edges.map((edge) => ({ ...edge, child: iri }))),
    );
    const isLoose = ({ iri }: TaxonomyEntry) => Number(this.hierarchy.children(iri).length === 0);
    this.roots = concepts.filter(({ edges }) => edges.length === 0).sort((a, b) => isLoose(a) - isLoose(b));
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
