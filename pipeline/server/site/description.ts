import type { DatasetCore, Term } from "@rdfjs/types";
import rdf from "rdf-ext";
import { quadOf } from "../../rdf/rdfjs.js";
import type { Triple } from "../../rdf/triple.js";
import { inBestLanguage } from "../../taxonomy/vocabulary.js";

/** A node in a resource's description, which page templates read and walk. */
export class Description {
  constructor(
    private readonly dataset: DatasetCore,
    readonly term: Term,
  ) {}

  static of(iri: string, triples: Triple[]): Description {
    return new Description(rdf.dataset(triples.map((triple) => quadOf(rdf, triple))), rdf.namedNode(iri));
  }

  /** The IRI, or the text of a literal. */
  get value(): string {
    return this.term.value;
  }

  get language(): string | undefined {
    return (this.term.termType === "Literal" && this.term.language) || undefined;
  }

  /** The node's statements, as pairs of a predicate and an object. */
  statements(predicate?: string): [string, Description][] {
    const quads = this.dataset.match(this.term, predicate ? rdf.namedNode(predicate) : null);
    return [...quads].map((quad) => [quad.predicate.value, new Description(this.dataset, quad.object)]);
  }

  out(predicate: string): Description[] {
    return this.statements(predicate).map(([, object]) => object);
  }

  values(predicate: string): string[] {
    return this.out(predicate).map(({ value }) => value);
  }

  /** One value, in the best language. */
  text(predicate: string): string | undefined {
    return inBestLanguage(this.out(predicate))?.value;
  }
}
