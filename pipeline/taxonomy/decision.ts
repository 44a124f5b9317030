export type Verdict = "accept" | "reject";

/** "broader" covers part-of and attribute-of. Only "kind-of" is ever a subclass, and "instance-of" does not chain. */
export type IsAKind = "kind-of" | "instance-of" | "broader";

export type LinkRelation = "close" | "exact" | "broad";

/** The passage that a decision rests on: ST-OL's semantic bookmark. */
export interface Passage {
  /** The IRI of a document or an API. */
  document: string;
  quote: string;
  start?: number;
}

/**
 * What a person can decide. `Name` is how a concept or an API is referred to: a label or an IRI when the decision
 * is made, and a `Reference` once it is recorded.
 */
export type Ruling<Name = string> = { verdict: Verdict; passage?: Passage } & (
  | { type: "is-a"; child: Name; parent: Name; kind?: IsAKind /** The parent replaces the others. */; move?: boolean }
  /** Accepting merges `concept` into `into`. */
  | { type: "same"; concept: Name; into: Name }
  /** Accepting adds the concept; rejecting says that the term is not one. */
  | { type: "concept"; concept: Name }
  /** Whether `label` is a spelling of the concept. Rejecting splits it off; `preferred` renames the concept. */
  | { type: "label"; concept: Name; label: string; preferred?: boolean }
  /** Accepting puts the tag on the API; rejecting takes it off or declines a suggestion. */
  | { type: "tag"; api: Name; concept: Name }
  | { type: "link"; concept: Name; target: string; relation?: LinkRelation }
);

export interface Reference {
  iri: string;
  label: string;
}

export type Decision = Ruling<Reference> & {
  id: string;
  /** Decisions made by one command share a batch, which `undo` takes back whole. */
  batch: string;
  time: string;
  reviewer?: string;
};
