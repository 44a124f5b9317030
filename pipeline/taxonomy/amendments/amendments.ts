import { formatTriple, type Triple } from "../../rdf/triple.js";
import type { UnpackedVocabulary } from "../packed-vocabulary.js";
import type { OntologyHabits } from "./habits.js";

export type AmendedOntology = UnpackedVocabulary & { habits: OntologyHabits };

/** What decisions change in an imported ontology, in that ontology's own style. */
export interface Amendments {
  added: Triple[];
  retracted: Triple[];
}

export const link = (subject: string, predicate: string, object: string): Triple => ({ subject, predicate, object });

const distinct = (triples: Triple[]): Triple[] => [
  ...new Map(triples.map((triple) => [formatTriple(triple), triple])).values(),
];

/** A triple that is both retracted and added stays as it is, and one that the source has is no addition. */
export function netOf({ added, retracted }: Amendments, ontology: AmendedOntology): Amendments {
  const wanted = new Set(added.map(formatTriple));
  const present = new Set(ontology.statementsAbout(new Set(added.map(({ subject }) => subject))).map(formatTriple));
  return {
    added: distinct(added).filter((triple) => !present.has(formatTriple(triple))),
    retracted: distinct(retracted).filter((triple) => !wanted.has(formatTriple(triple))),
  };
}
