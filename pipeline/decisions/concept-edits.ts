import { commonest } from "../collections.js";
import { conceptIri } from "../rdf/iris.js";
import type { Concept } from "../taxonomy/concepts.js";
import { displayLabel, type Label } from "../taxonomy/vocabulary.js";
import { asciiTag } from "../text/ascii-tag.js";
import { labelKey } from "../text/label-key.js";
import { ConceptIndex, type ConceptSources, spellingKey } from "./concept-index.js";
import type { Decision, Reference } from "./decision.js";
import { type EditedConcept, type EditedLabel, isNamed, labelOf, newConcept } from "./edited-concept.js";

/** Is told of what the concepts' edges must follow. */
interface MergeListener {
  merged(concept: EditedConcept, into: EditedConcept, inPlace?: boolean): void;
  restored(concept: EditedConcept): void;
}

/** The concepts of the ontology and the tags, and the edits that decisions make to them. */
export class ConceptEditor extends ConceptIndex {
  /** The language of the ontology's labels, which new concepts take too. */
  readonly language?: string;
  /** The labels that each merged concept added to its successor. */
  readonly #brought = new Map<EditedConcept, Set<Label>>();

  constructor(
    sources: ConceptSources,
    private readonly listener: MergeListener,
  ) {
    super(sources);
    this.language = commonest(sources.terms.map(({ labels }) => displayLabel(labels).language));
    for (const { iri, spellings } of sources.groups) {
      const concept = this.concepts.get(iri) ?? this.#create(iri, "tag");
      for (const spelling of spellings) this.#addTag(concept, spelling);
    }
  }

  /** Adds a concept that no source has. */
  add({ iri, label }: Reference, origin: Concept["origin"]): EditedConcept {
    const concept = this.#create(iri, origin);
    this.#addLabel(concept, { text: label, language: this.language, role: "preferred" });
    return concept;
  }

  /** Like `add`, but no label leads to it. */
  addStandIn({ iri, label }: Reference): EditedConcept {
    const concept = this.#create(iri, "decision");
    this.standIns.add(concept);
    concept.labels = [{ text: label, language: this.language, role: "preferred" }];
    return concept;
  }

  /** The concept that an accepted decision refers to, which is made if it was invented. */
  findOrInvent(name: Reference): EditedConcept | undefined {
    const found = this.find(name);
    if (!name.invented) return found;
    // The name that a person gave outranks its form in a Backstage file.
    const isRespelt =
      found?.origin === "tag" && labelOf(found) !== name.label && labelOf(found) === asciiTag(name.label);
    if (isRespelt) this.giveLabel(found, name.label, true);
    if (this.current(name.iri)) return found;
    const invented = this.add(name, "decision");
    // A tag may have arrived with its label since, and the IRI must go on leading somewhere.
    if (found) this.redirect(invented, found);
    return found ?? invented;
  }

  /** An accepted decision brings a dropped concept back, and a waiting tag in. */
  admit(concept: EditedConcept, { type }: Decision): void {
    if (concept.dropped) this.listener.restored(concept);
    concept.dropped = false;
    concept.admitted = true;
    concept.adopted ||= type === "is-a" || type === "concept" || type === "related";
  }

  /** Gives the concept a label, and the tags that are spelt that way. A preferred label renames it. */
  giveLabel(concept: EditedConcept, text: string, preferred = false): void {
    // The catalogue may have changed the number or the regional spelling since. A new name takes only a lost tag's place.
    const takesAlike =
      !this.labelled(text).length && (!preferred || (!concept.tags.length && concept.origin === "tag"));
    for (const other of takesAlike ? this.speltLike(text) : []) {
      if (other !== concept && other.origin === "tag") this.merge(other, concept);
    }
    for (const holder of this.labelled(text)) {
      const isCurated = holder.labels.some((label) => label.statement && labelKey(label.text) === labelKey(text));
      if (holder === concept || isCurated) continue;
      if (this.goesBy(holder, text) && holder.origin !== "ontology") this.merge(holder, concept);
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
    for (const tag of concept.tags) this.#labelTag(concept, tag);
  }

  /** The merged concept keeps its own labels and tags, so that a split can bring it back. */
  merge(concept: EditedConcept, into: EditedConcept, inPlace?: boolean): void {
    this.redirect(concept, into, inPlace);
    into.adopted ||= concept.adopted || concept.origin === "ontology";
    const own = new Set(into.labels);
    const { language: usual } = displayLabel(into.labels);
    for (const { text, language = usual, role } of concept.labels) {
      this.#decideLabel(into, { text, language, role: role === "hidden" ? role : "alternative" });
    }
    for (const tag of concept.tags) this.#addTag(into, tag);
    this.#brought.set(concept, new Set(into.labels.filter((label) => !own.has(label))));
  }

  /** A merge of the IRI and the edges alone. */
  redirect(concept: EditedConcept, into: EditedConcept, inPlace?: boolean): void {
    concept.successor = into;
    this.listener.merged(concept, into, inPlace);
  }

  /** Takes a label off the concept. The concept that was merged under that name returns, or else its tags make one. */
  splitOff(concept: EditedConcept, text: string): void {
    const merged = this.everSpelt(text).find(
      (other) => this.#brought.has(other) && this.current(other.iri) === concept && isNamed(other, text),
    );
    if (merged && !isNamed(concept, text)) {
      this.#unmerge(merged, concept);
      return;
    }
    const isRespelt = !this.labelled(text).includes(concept) && spellingKey(text) !== spellingKey(labelOf(concept));
    const tags = this.#takeLabel(concept, (isRespelt && this.tagsSpeltLike(concept, text)[0]) || text);
    if (!tags.length) return;
    let iri = conceptIri(this.base, tags[0]);
    while (this.concepts.has(iri)) iri += "_split";
    const separate = this.#create(iri, "tag");
    separate.admitted = true;
    for (const tag of tags) this.#addTag(separate, tag);
  }

  #create(iri: string, origin: Concept["origin"]): EditedConcept {
    const concept = newConcept({ iri, labels: [] }, origin);
    this.concepts.set(iri, concept);
    return concept;
  }

  #addLabel(concept: EditedConcept, label: EditedLabel): void {
    concept.labels = [...concept.labels, label];
    this.index(concept, label);
  }

  #addTag(concept: EditedConcept, text: string): void {
    concept.tags = [...concept.tags, text];
    this.#labelTag(concept, text);
  }

  #labelTag(concept: EditedConcept, text: string): void {
    if (concept.labels.some((label) => label.text === text)) return;
    this.#addLabel(concept, {
      text,
      language: this.language,
      role: concept.labels.length ? "alternative" : "preferred",
    });
  }

  #decideLabel(concept: EditedConcept, { text, language, role }: Label): void {
    const isSame = (label: Label) => label.text === text && (!label.language || label.language === language);
    const existing = concept.labels.find(isSame);
    if (existing?.role === "preferred" || (existing?.statement && role !== "preferred")) return;
    concept.labels = concept.labels.filter((label) => !isSame(label));
    this.#addLabel(concept, { text, language, role, decided: true });
  }

  /** Whether one of its tags is spelt like no label that the ontology or a decision gave it. */
  #hasUnlabelledTag({ labels, tags }: EditedConcept): boolean {
    const given = labels.filter((label) => label.statement || label.decided);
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
    this.listener.restored(merged);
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
