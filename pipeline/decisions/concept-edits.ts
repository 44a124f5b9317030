import { commonest, obtain } from "../collections.js";
import { conceptIri } from "../rdf/iris.js";
import { type Concept, mayStandFor } from "../taxonomy/concepts.js";
import type { SpellingGroup } from "../taxonomy/register.js";
import { displayLabel, type Label, type VocabularyTerm } from "../taxonomy/vocabulary.js";
import { labelKey } from "../text/label-key.js";
import { replayDecisions } from "./concept-replay.js";
import type { Decision, Reference } from "./decision.js";

/** A concept while decisions are applied to it. */
export interface EditedConcept extends VocabularyTerm {
  origin: Concept["origin"];
  tags: string[];
  /** False for a removed concept, and for a tag that waits outside a closed vocabulary. */
  listed: boolean;
  /** Whether an accepted decision put it in the taxonomy, which makes it part of the user's ontology. */
  adopted: boolean;
  successor?: EditedConcept;
  /** The labels that decisions gave it. */
  decided: Set<Label>;
}

export interface ConceptSources {
  terms: VocabularyTerm[];
  groups: Required<SpellingGroup>[];
  successors: Map<string, string>;
  closedVocabulary: boolean;
  base: string;
}

const isNamed = ({ labels }: EditedConcept, text: string): boolean =>
  labelKey(displayLabel(labels).text) === labelKey(text);

/** The concepts of the ontology and the tags, and the edits that decisions make to them. */
export class ConceptEditor {
  readonly concepts = new Map<string, EditedConcept>();
  /** Every concept that has had a label with the key. */
  readonly #everLabelled = new Map<string, Set<EditedConcept>>();
  /** The labels that each merged concept added to its successor. */
  readonly #brought = new Map<EditedConcept, Set<Label>>();
  /** The language of the ontology's labels, which new concepts take too. */
  readonly #language?: string;

  constructor(private readonly sources: ConceptSources) {
    this.#language = commonest(sources.terms.map(({ labels }) => displayLabel(labels).language));
    for (const term of sources.terms) {
      const concept = this.#create(term.iri, "ontology", term);
      for (const label of term.labels) this.#addLabel(concept, label);
    }
    for (const { iri, spellings } of sources.groups) {
      const concept = this.concepts.get(iri) ?? this.#create(iri, "tag");
      if (concept.origin === "tag") concept.listed = !sources.closedVocabulary;
      for (const spelling of spellings) this.#addTag(concept, spelling);
    }
  }

  replay(decisions: readonly Decision[]): this {
    replayDecisions(this, decisions);
    return this;
  }

  get base(): string {
    return this.sources.base;
  }

  /** Adds a concept that no source has. */
  add({ iri, label }: Reference, origin: Concept["origin"]): EditedConcept {
    const concept = this.#create(iri, origin);
    this.#addLabel(concept, { text: label, language: this.#language, role: "preferred" });
    return concept;
  }

  /** Adds a concept that the user-less mode found, unless its IRI or its label is taken. */
  addMachineMade(iri: string, label: string): void {
    if (!this.current(iri) && this.labelled(label).length === 0) this.add({ iri, label }, "machine");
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
    const namesakes = this.labelled(name.label);
    return namesakes.length === 1 && mayStandFor(namesakes[0], name) ? namesakes[0] : undefined;
  }

  labelled(text: string): EditedConcept[] {
    const key = labelKey(text);
    const holds = ({ successor, labels }: EditedConcept) =>
      !successor && labels.some((label) => labelKey(label.text) === key);
    return [...(this.#everLabelled.get(key) ?? [])].filter(holds);
  }

  /** Gives the concept a label, and the tags that are spelt that way. A preferred label renames it. */
  giveLabel(concept: EditedConcept, text: string, preferred = false): void {
    for (const holder of this.labelled(text)) {
      const isCurated = holder.labels.some((label) => label.statement && labelKey(label.text) === labelKey(text));
      const isItsName = isNamed(holder, text) || holder.iri === conceptIri(this.base, text);
      if (holder === concept || isCurated) continue;
      if (isItsName && holder.origin !== "ontology") this.merge(holder, concept);
      else for (const tag of this.#takeLabel(holder, text)) this.#addTag(concept, tag);
    }
    const old = displayLabel(concept.labels);
    const isReplaced = (label: Label) =>
      preferred && label.role === "preferred" && label.language === old.language && label.text !== text;
    concept.labels = concept.labels.filter((label) => !isReplaced(label));
    this.#decideLabel(concept, { text, language: old.language, role: preferred ? "preferred" : "alternative" });
    // The catalogue still spells it the old way, and must find the concept in an exported ontology too.
    if (isReplaced(old) && concept.origin === "ontology" && this.#hasUnlabelledTag(concept)) {
      this.#decideLabel(concept, { ...old, role: "alternative" });
    }
    for (const tag of concept.tags.splice(0)) this.#addTag(concept, tag);
  }

  /** The merged concept keeps its own labels and tags, so that a split can bring it back. */
  merge(concept: EditedConcept, into: EditedConcept): void {
    concept.successor = into;
    into.adopted ||= concept.adopted || concept.origin === "ontology";
    const own = new Set(into.labels);
    const { language: usual } = displayLabel(into.labels);
    for (const { text, language = usual, role } of concept.labels) {
      this.#decideLabel(into, { text, language, role: role === "hidden" ? role : "alternative" });
    }
    for (const tag of concept.tags) this.#addTag(into, tag);
    this.#brought.set(concept, new Set(into.labels.filter((label) => !own.has(label))));
  }

  /** Takes a label off the concept. The concept that was merged under that name returns, or else its tags make one. */
  splitOff(concept: EditedConcept, text: string): void {
    const namesakes = [...(this.#everLabelled.get(labelKey(text)) ?? [])];
    const merged = namesakes.find(
      (other) => this.#brought.has(other) && this.current(other.iri) === concept && isNamed(other, text),
    );
    if (merged && !isNamed(concept, text)) {
      this.#unmerge(merged, concept);
      return;
    }
    const tags = this.#takeLabel(concept, text);
    if (!tags.length) return;
    let iri = conceptIri(this.base, tags[0]);
    while (this.concepts.has(iri)) iri += "_split";
    const separate = this.#create(iri, "tag");
    for (const tag of tags) this.#addTag(separate, tag);
  }

  #create(iri: string, origin: Concept["origin"], term?: VocabularyTerm): EditedConcept {
    const described = { style: "skos" as const, definitions: [], schemes: [], ...term, iri, labels: [] };
    const concept: EditedConcept = { ...described, origin, tags: [], listed: true, adopted: false, decided: new Set() };
    this.concepts.set(iri, concept);
    return concept;
  }

  #addLabel(concept: EditedConcept, label: Label): Label {
    concept.labels.push(label);
    obtain(this.#everLabelled, labelKey(label.text), () => new Set()).add(concept);
    return label;
  }

  #addTag(concept: EditedConcept, text: string): void {
    concept.tags.push(text);
    if (concept.labels.some((label) => label.text === text)) return;
    this.#addLabel(concept, {
      text,
      language: this.#language,
      role: concept.labels.length ? "alternative" : "preferred",
    });
  }

  #decideLabel(concept: EditedConcept, { text, language, role }: Label): void {
    const isSame = (label: Label) => label.text === text && (!label.language || label.language === language);
    const existing = concept.labels.find(isSame);
    if (existing?.role === "preferred" || (existing?.statement && role !== "preferred")) return;
    concept.labels = concept.labels.filter((label) => !isSame(label));
    concept.decided.add(this.#addLabel(concept, { text, language, role }));
  }

  /** Whether one of its tags is spelt like no label that the ontology or a decision gave it. */
  #hasUnlabelledTag({ labels, decided, tags }: EditedConcept): boolean {
    const given = labels.filter((label) => label.statement || decided.has(label));
    return tags.some((tag) => !given.some(({ text }) => labelKey(text) === labelKey(tag)));
  }

  #unmerge(merged: EditedConcept, from: EditedConcept): void {
    const brought = new Set([...(this.#brought.get(merged) ?? [])].map(({ text }) => text));
    merged.tags = merged.tags.filter((tag) => from.tags.includes(tag));
    from.tags = from.tags.filter((tag) => !merged.tags.includes(tag));
    from.labels = from.labels.filter(
      ({ text, role, statement }) => !brought.has(text) || role === "preferred" || statement,
    );
    merged.successor = undefined;
    this.#brought.delete(merged);
  }

  /** Removes every form of a label, unless it is the concept's only one, and gives the tags that went with it. */
  #takeLabel(concept: EditedConcept, text: string): string[] {
    const isForm = (other: string) => labelKey(other) === labelKey(text);
    const rest = concept.labels.filter((label) => !isForm(label.text));
    if (!rest.length) return [];
    const taken = concept.tags.filter(isForm);
    concept.tags = concept.tags.filter((tag) => !isForm(tag));
    concept.labels = rest;
    if (!rest.some(({ role }) => role === "preferred")) this.#decideLabel(concept, { ...rest[0], role: "preferred" });
    return taken;
  }
}
