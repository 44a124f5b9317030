import { namespaceOf } from "../../linking/titles.js";
import type { Triple } from "../../rdf/triple.js";
import { owl, skos } from "../../rdf/vocabulary.js";
import { type VocabularyTerm, vocabularyOf } from "../../taxonomy/vocabulary.js";
import { TERMS } from "./source.js";

const EQUIVALENCES = new Set([owl("equivalentClass"), owl("sameAs"), skos("exactMatch")]);

const isDescribed = ({ labels, definitions }: VocabularyTerm): boolean =>
  definitions.length > 0 || labels.some(({ statement }) => statement);

/**
 * A SKOS or OWL vocabulary in the terms of a link source; a broader concept counts as a superclass. A term of another
 * vocabulary that the file only mentions is no target, but lends its name to the term that the file equates it with.
 */
export function referenceTriples(triples: Triple[]): Triple[] {
  const { terms, edges } = vocabularyOf(triples);
  const own = new Set(terms.filter(isDescribed).map(({ iri }) => namespaceOf(iri)));
  const isMentioned = (iri: string): boolean => own.size > 0 && !own.has(namespaceOf(iri));
  const equivalents = new Map(
    triples
      .filter(
        ({ predicate, subject, object }) => EQUIVALENCES.has(predicate) && isMentioned(subject) !== isMentioned(object),
      )
      .map(({ subject, object }) => (isMentioned(object) ? [object, subject] : [subject, object])),
  );
  const texts = terms.flatMap(({ iri, labels, definitions }): Triple[] => {
    const subject = isMentioned(iri) ? equivalents.get(iri) : iri;
    if (!subject) return [];
    return [
      ...labels.map((label) => ({
        ...label,
        predicate: label.role === "preferred" && subject === iri ? TERMS.label : TERMS.alias,
      })),
      ...definitions.map((definition) => ({ ...definition, predicate: TERMS.description })),
    ].map(({ predicate, text, language }) => ({ subject, predicate, object: text, literal: true, language }));
  });
  const links = edges.map(({ child, parent }) => ({ subject: child, predicate: TERMS.superclass, object: parent }));
  return [...texts, ...links];
}
