import type { Quad, Term } from "@rdfjs/types";
import { compareText, obtain } from "../../collections.js";
import { PREFIXES, shortName } from "../../rdf/vocabulary.js";

/** Older Dublin Core and schema.org's other address mean the same. */
const nameOf = (iri: string): string =>
  shortName(
    iri.replace("http://purl.org/dc/elements/1.1/", PREFIXES.dct).replace("https://schema.org/", PREFIXES.schema),
  );

/** The statements of all of a file's graphs, in an order that does not depend on the file's. */
export class Statements {
  private readonly subjects = new Map<string, { term: Term; properties: Map<string, Term[]> }>();

  constructor(quads: Quad[]) {
    const names = new Map<string, string>();
    for (const { subject, predicate, object } of quads) {
      const property = obtain(names, predicate.value, () => nameOf(predicate.value));
      const { properties } = obtain(this.subjects, subject.value, () => ({ term: subject, properties: new Map() }));
      obtain(properties, property, (): Term[] => []).push(object);
    }
    for (const { properties } of this.subjects.values()) {
      for (const terms of properties.values()) terms.sort((first, second) => compareText(first.value, second.value));
    }
  }

  instancesOf(...classes: string[]): Term[] {
    return [...this.subjects.values()]
      .map(({ term }) => term)
      .filter((term) => this.objects(term, "rdf:type").some((type) => classes.includes(nameOf(type.value))));
  }

  /** An RDF list stands for its members. */
  objects(subject: Term, ...properties: string[]): Term[] {
    return properties.flatMap((property) => this.stated(subject, property)).flatMap((term) => this.membersOf(term));
  }

  private stated(subject: Term, property: string): Term[] {
    return this.subjects.get(subject.value)?.properties.get(property) ?? [];
  }

  private membersOf(term: Term): Term[] {
    if (term.termType !== "BlankNode") return term.value === `${PREFIXES.rdf}nil` ? [] : [term];
    const cells = new Map<string, Term>([[term.value, term]]);
    for (const cell of cells.values()) for (const next of this.stated(cell, "rdf:rest")) cells.set(next.value, next);
    return cells.size === 1 ? [term] : [...cells.values()].flatMap((cell) => this.stated(cell, "rdf:first"));
  }

  /** The first property that has text; of several languages, English or none. */
  text(subject: Term, ...properties: string[]): string | undefined {
    for (const property of properties) {
      const literals = this.objects(subject, property).filter((term) => term.termType === "Literal");
      const rank = ({ language }: { language: string }): string => (/^(?:en\b|$)/i.test(language) ? "" : language);
      literals.sort(
        (first, second) => compareText(rank(first), rank(second)) || compareText(first.value, second.value),
      );
      if (literals.length > 0) return literals[0].value;
    }
    return undefined;
  }
}
