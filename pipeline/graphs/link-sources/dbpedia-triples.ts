import { isArticle, titleInIri } from "../../linking/titles.js";
import type { Triple } from "../../rdf/triple.js";
import { PREFIXES, skos } from "../../rdf/vocabulary.js";
import { TERMS } from "./source.js";

/** An abstract says what its subject is in its first sentences. */
const LONGEST_TEXT = 400;
/** Wikipedia's titles have 255 bytes at most, and escaping triples them. */
const LONGEST_IRI = 1000;

const TEXT_TERMS = new Map<string, string>([
  [TERMS.label, TERMS.label],
  [skos("prefLabel"), TERMS.label],
  [TERMS.alias, TERMS.alias],
  [TERMS.description, TERMS.description],
  [`${PREFIXES.dbo}abstract`, TERMS.description],
  [`${PREFIXES.dbo}description`, TERMS.description],
]);

const ACCEPTED_OBJECTS = new Map<string, (iri: string) => boolean>([
  [TERMS.redirect, isArticle],
  [TERMS.sense, isArticle],
  [TERMS.category, (iri) => titleInIri(iri) !== undefined],
  [TERMS.type, (iri) => iri.startsWith(PREFIXES.dbo)],
]);

/** A statement of DBpedia's in the terms of a link source, if linking has a use for it. */
export function tidied(triple: Triple): Triple | undefined {
  const { subject, predicate, object, literal, language } = triple;
  if (subject.length > LONGEST_IRI || !isArticle(subject)) return undefined;
  if (!literal) return object.length <= LONGEST_IRI && ACCEPTED_OBJECTS.get(predicate)?.(object) ? triple : undefined;
  const term = TEXT_TERMS.get(predicate);
  const text = object
    .slice(0, LONGEST_TEXT)
    .replace(/[\t\n\r]+/g, " ")
    .trim()
    .toWellFormed();
  if (!term || !text || !/^(?:[a-z]{1,8}(?:-[a-z\d]{1,8}){0,4})?$/i.test(language ?? "")) return undefined;
  return { subject, predicate: term, object: text, literal, language };
}
