import { obtain } from "../collections.js";
import { conceptIri, isMinted } from "../rdf/iris.js";
import type { SpellingGroup } from "../taxonomy/register.js";
import { baseForm } from "../taxonomy/spellings/forms.js";
import type { Label, VocabularyTerm } from "../taxonomy/vocabulary.js";
import { lossyAsciiTag } from "../text/ascii-tag.js";
import { labelKey } from "../text/label-key.js";
import type { Reference } from "./decision.js";
import { type EditedConcept, isListed, isNamed, newConcept } from "./edited-concept.js";

export interface ConceptSources {
  terms: VocabularyTerm[];
  groups: Required<SpellingGroup>[];
  successors: Map<string, string>;
  base: string;
}

/** What a label shares with its plural, its regional spellings and its form as an ASCII tag. */
export const spellingKey = (text: string): string => baseForm(labelKey(lossyAsciiTag(text) ?? text));

const namespaceOf = (iri: string): string => iri.replace(/[^/#:]*$/, "");

/** Concepts that are being edited, found by IRI, label or reference. */
export class ConceptIndex {
  readonly concepts = new Map<string, EditedConcept>();
  /** No label leads to these. */
  protected readonly standIns = new Set<EditedConcept>();
  /** Every concept that has had a label with the spelling key. It is made when a label is first looked for. */
  #everLabelled?: Map<string, Set<EditedConcept>>;

  constructor(private readonly sources: ConceptSources) {
    for (const term of sources.terms) this.concepts.set(term.iri, newConcept(term, "ontology"));
  }

  get base(): string {
    return this.sources.base;
  }

  /** The concepts that were neither merged nor dropped. */
  get standing(): EditedConcept[] {
    return [...this.concepts.values()].filter((concept) => isListed(concept, false));
  }

  /** The current concept for every IRI that another has replaced. */
  get successors(): Map<string, string> {
    const merged = [...this.concepts.values()].filter(({ successor }) => successor).map(({ iri }) => iri);
    const pairs = [...merged, ...this.sources.successors.keys()].map((iri) => [iri, this.current(iri)?.iri] as const);
    return new Map(pairs.flatMap(([iri, current]) => (current && current !== iri ? [[iri, current]] : [])));
  }

  /** The concept that stands for this IRI now. */
  current(iri: string): EditedConcept | undefined {
    let concept = this.concepts.get(iri) ?? this.concepts.get(this.sources.successors.get(iri) ?? "");
    while (concept?.successor) concept = concept.successor;
    return concept;
  }

  /** The concept, listed or not, that a decision refers to. */
  find(name: Reference): EditedConcept | undefined {
    const known = this.current(name.iri);
    if (known) return known;
    const exact = this.labelled(name.label);
    // A tag's concept is still one when it has come back in an exported ontology.
    const isTag = ({ origin, iri }: EditedConcept) =>
      origin === "tag" || (origin === "ontology" && isMinted(iri, this.base));
    const [namesake, rival] = exact.length ? exact : this.speltLike(name.label).filter(isTag);
    if (!namesake || rival) return undefined;
    // An ontology that has kept its IRIs and lost this one means something else by the label.
    const isCurated = namesake.origin === "ontology" && !isTag(namesake) && !name.invented;
    return isCurated && namespaceOf(namesake.iri) === namespaceOf(name.iri) ? undefined : namesake;
  }

  /** The current concepts that have the label, in any case and punctuation. */
  labelled(text: string): EditedConcept[] {
    return this.#holders(text, labelKey);
  }

  /** Like `labelled`, in any number and regional spelling too. */
  speltLike(text: string): EditedConcept[] {
    return this.#holders(text, spellingKey);
  }

  /** Whether the label is the concept's name, or the tag that it was made for. */
  goesBy(concept: EditedConcept, text: string): boolean {
    return isNamed(concept, text) || concept.iri === conceptIri(this.base, text);
  }

  tagsSpeltLike({ tags }: EditedConcept, text: string): string[] {
    return tags.filter((tag) => spellingKey(tag) === spellingKey(text));
  }

  protected everSpelt(text: string): EditedConcept[] {
    if (!this.#everLabelled) {
      this.#everLabelled = new Map();
      for (const concept of this.concepts.values()) for (const label of concept.labels) this.index(concept, label);
    }
    return [...(this.#everLabelled.get(spellingKey(text)) ?? [])];
  }

  #holders(text: string, keyOf: (text: string) => string): EditedConcept[] {
    const key = keyOf(text);
    return this.everSpelt(text).filter(
      ({ successor, labels }) => !successor && labels.some((label) => keyOf(label.text) === key),
    );
  }

  /** Lets a label that the concept has got lead to it. */
  index(concept: EditedConcept, { text }: Pick<Label, "text">): void {
    if (!this.#everLabelled || this.standIns.has(concept)) return;
    obtain(this.#everLabelled, spellingKey(text), () => new Set()).add(concept);
  }
}
