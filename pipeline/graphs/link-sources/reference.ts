import type { Triple } from "../../rdf/triple.js";
import type { Vocabulary } from "../../taxonomy/vocabulary.js";
import { type LinkSource, sourceInMemory, TERMS } from "./source.js";

/** A SKOS or OWL vocabulary as a link source. A broader concept counts as a superclass. */
export function referenceSource({ terms, edges }: Vocabulary): LinkSource {
  const texts = terms.flatMap(({ iri: subject, labels, definitions }): Triple[] =>
    [
      ...labels.map((label) => ({ ...label, predicate: label.role === "preferred" ? TERMS.label : TERMS.alias })),
      ...definitions.map((definition) => ({ ...definition, predicate: TERMS.description })),
    ].map(({ predicate, text, language }) => ({ subject, predicate, object: text, literal: true, language })),
  );
  const links = edges.map(({ child, parent }) => ({ subject: child, predicate: TERMS.superclass, object: parent }));
  return sourceInMemory([...texts, ...links]);
}
