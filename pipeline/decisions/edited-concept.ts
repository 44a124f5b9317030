import { unique } from "../collections.js";
import type { Concept } from "../taxonomy/concepts.js";
import { displayLabel, inBestLanguage, type Label, type VocabularyTerm } from "../taxonomy/vocabulary.js";
import { labelKey } from "../text/label-key.js";

export interface EditedLabel extends Label {
  /** A decision gave it. */
  decided?: boolean;
}

/** A concept while decisions are applied to it. It shares its lists with its source, so they are replaced, never changed. */
export interface EditedConcept extends VocabularyTerm {
  origin: Concept["origin"];
  labels: EditedLabel[];
  tags: string[];
  dropped: boolean;
  /** Whether a decision that names it was accepted, which lets a tag into a closed vocabulary. */
  admitted: boolean;
  /** Whether an accepted decision put it in the taxonomy, which makes it part of the user's ontology. */
  adopted: boolean;
  successor?: EditedConcept;
}

export const labelOf = ({ labels }: EditedConcept): string => displayLabel(labels).text;

export const isListed = ({ dropped, successor, origin, admitted }: EditedConcept, closedVocabulary: boolean): boolean =>
  !dropped && !successor && (admitted || origin !== "tag" || !closedVocabulary);

export function plainConcept(concept: EditedConcept): Concept {
  const { iri, labels, tags, origin, style } = concept;
  const label = labelOf(concept);
  const altLabels = unique(labels.map(({ text }) => text)).filter((text) => text !== label);
  return { iri, label, altLabels, tags, origin, style, definition: inBestLanguage(concept.definitions)?.text };
}

export const isNamed = (concept: EditedConcept, text: string): boolean => labelKey(labelOf(concept)) === labelKey(text);

const NONE: never[] = [];

export function newConcept(
  term: Pick<VocabularyTerm, "iri" | "labels"> & Partial<VocabularyTerm>,
  origin: Concept["origin"],
): EditedConcept {
  const { iri, labels, style = "skos", definitions = NONE, schemes = NONE, related = NONE } = term;
  // Spelt out, so that all of a large thesaurus's concepts have one shape.
  return {
    iri,
    labels,
    style,
    definitions,
    schemes,
    related,
    origin,
    tags: NONE,
    dropped: false,
    admitted: false,
    adopted: false,
    successor: undefined,
  };
}
