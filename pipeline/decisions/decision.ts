import { compareText } from "../collections.js";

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
  /** The concept comes from no source: it exists while an accepted decision refers to it. */
  invented?: boolean;
}

export type Decision = Ruling<Reference> & {
  id: string;
  /** Decisions made by one command share a batch, which `undo` takes back whole. */
  batch: string;
  time: string;
  reviewer?: string;
};

/** Oldest first. Time comes before the id, which an imported decision gets only when it arrives. */
export const compareDecisions = (a: Decision, b: Decision): number =>
  compareText(a.time, b.time) || Number(a.id) - Number(b.id);

/** The two things that a ruling is about; the second is absent when it is a label, a link's target or nothing. */
export function partiesOf<Name>(ruling: Ruling<Name>): [Name] | [Name, Name] {
  switch (ruling.type) {
    case "is-a":
      return [ruling.child, ruling.parent];
    case "same":
      return [ruling.concept, ruling.into];
    case "tag":
      return [ruling.api, ruling.concept];
    default:
      return [ruling.concept];
  }
}

/** The concepts that a ruling refers to. */
export function conceptsOf<Name>(ruling: Ruling<Name>): Name[] {
  return ruling.type === "tag" ? [ruling.concept] : partiesOf(ruling);
}

/** The same ruling with its concepts and its API referred to in another way. */
export function mapNames<From, To>(ruling: Ruling<From>, map: (name: From, role: "concept" | "api") => To): Ruling<To> {
  switch (ruling.type) {
    case "is-a":
      return { ...ruling, child: map(ruling.child, "concept"), parent: map(ruling.parent, "concept") };
    case "same":
      return { ...ruling, concept: map(ruling.concept, "concept"), into: map(ruling.into, "concept") };
    case "tag":
      return { ...ruling, api: map(ruling.api, "api"), concept: map(ruling.concept, "concept") };
    default:
      return { ...ruling, concept: map(ruling.concept, "concept") };
  }
}
