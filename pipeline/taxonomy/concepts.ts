import { distance } from "fastest-levenshtein";
import { obtain, unique } from "../collections.js";
import { TagloomError } from "../errors.js";
import { ambiguousName } from "../text/ambiguous-name.js";
import { labelKey } from "../text/label-key.js";
import type { Label, TermStyle, VocabularyTerm } from "./vocabulary.js";

export interface Concept {
  iri: string;
  label: string;
  /** Every other spelling and synonym, in any language. */
  altLabels: string[];
  /** The catalogue's tags, as typed, that stand for it. */
  tags: string[];
  definition?: string;
  notes?: ConceptNotes;
  origin: "ontology" | "tag" | "decision" | "machine";
  style: TermStyle;
}

/** What a concept says of itself in every language, and what it is related to. */
export interface ConceptNotes extends Pick<VocabularyTerm, "definitions" | "related"> {
  labels: Omit<Label, "statement">[];
}

/** The label that the name is most likely a slip for. */
export function nearestLabel(name: string, labels: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  let [nearest, least]: [string | undefined, number] = [undefined, Math.min(3, 1 + Math.floor(typed.length / 3))];
  for (const label of labels) {
    const gap = Math.abs(label.length - typed.length);
    // Two swapped letters count twice, so a tie goes to the label of the same length.
    const slips = gap < least ? distance(typed, label.toLowerCase()) + gap / 10 : least;
    if (slips < least) [nearest, least] = [label, slips];
  }
  return nearest;
}

export function unknownConcept(name: string, nearest?: string): TagloomError {
  if (/^<?(https?:\/\/|urn:)/.test(name))
    return new TagloomError("not-found", "No concept has that IRI. It may have been dropped.");
  return new TagloomError("not-found", `No concept is named "${name}".${nearest ? ` Did you mean "${nearest}"?` : ""}`);
}

/** Gives the labels of what a concept is under, by which a refusal tells namesakes apart. */
type ParentLabels = (iri: string) => string[];

const LABELS_TOLD = 3;

/** The current concepts, found by IRI, label or tag. */
export class Concepts {
  readonly #byIri: Map<string, Concept>;
  readonly #byTag = new Map<string, Concept>();
  #byKey?: Map<string, Concept[]>;

  constructor(
    readonly all: readonly Concept[],
    /** The current concept for each merged one. */
    readonly successors: ReadonlyMap<string, string> = new Map(),
  ) {
    this.#byIri = new Map(all.map((concept) => [concept.iri, concept]));
    for (const concept of all) for (const tag of concept.tags) this.#byTag.set(tag, concept);
  }

  /** The concept with this IRI, or the one that it was merged into. */
  get(iri: string): Concept | undefined {
    return this.#byIri.get(iri) ?? this.#byIri.get(this.successors.get(iri) ?? "");
  }

  labelOf(iri: string): string {
    return this.get(iri)?.label ?? iri;
  }

  ofTag(tag: string): Concept | undefined {
    return this.#byTag.get(tag);
  }

  /** The concepts that fit a label best: a preferred label beats another, and the exact spelling beats a variant. */
  matching(label: string): Concept[] {
    const key = labelKey(label);
    const all = this.#keyIndex().get(key) ?? [];
    const tiers = [
      all.filter((concept) => concept.label === label),
      all.filter((concept) => labelKey(concept.label) === key),
      all.filter((concept) => concept.altLabels.includes(label)),
    ];
    return tiers.find((tier) => tier.length) ?? all;
  }

  /** The concept that a user means by an IRI or a label, if there is one. An ambiguous label is refused. */
  find(name: string, parentLabels?: ParentLabels): Concept | undefined {
    const known = this.get(name.replace(/^<(.*)>$/, "$1"));
    if (known) return known;
    const matches = this.matching(name);
    if (matches.length <= 1) return matches[0];
    const listed = (word: string, labels: string[]) =>
      labels.length ? `, ${word} "${labels.slice(0, LABELS_TOLD).join('", "')}"` : "";
    throw ambiguousName(name, "concepts", matches, ({ iri, label, altLabels, definition }) => [
      `"${label}"${listed("also", altLabels)}${listed("under", parentLabels?.(iri) ?? [])}`,
      definition,
    ]);
  }

  /** Like `find`, but an unknown name is refused too. */
  require(name: string, parentLabels?: ParentLabels): Concept {
    const concept = this.find(name, parentLabels);
    if (!concept)
      throw unknownConcept(
        name,
        nearestLabel(
          name,
          this.all.map(({ label }) => label),
        ),
      );
    return concept;
  }

  #keyIndex(): Map<string, Concept[]> {
    if (this.#byKey) return this.#byKey;
    this.#byKey = new Map();
    for (const concept of this.all) {
      for (const key of unique([concept.label, ...concept.altLabels].map(labelKey))) {
        obtain(this.#byKey, key, () => []).push(concept);
      }
    }
    return this.#byKey;
  }
}
