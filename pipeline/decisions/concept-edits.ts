import { commonest, obtain, unique } from "../collections.js";
import { conceptIri } from "../rdf/iris.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { SpellingGroup } from "../taxonomy/register.js";
import { baseForm } from "../taxonomy/spellings/forms.js";
import { displayLabel, type Label, type VocabularyTerm } from "../taxonomy/vocabulary.js";
import { lossyAsciiTag } from "../text/ascii-tag.js";
import { labelKey } from "../text/label-key.js";
import type { Decision, Reference } from "./decision.js";

/** A concept while decisions are applied to it. */
export interface EditedConcept extends VocabularyTerm {
  origin: Concept["origin"];
  tags: string[];
  dropped: boolean;
  /** Whether a decision that names it was accepted, which lets a tag into a closed vocabulary. */
  admitted: boolean;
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
  base: string;
}

/** Is told of what the concepts' edges must follow. */
interface MergeListener {
  merged(concept: EditedConcept, into: EditedConcept, inPlace?: boolean): void;
  restored(concept: EditedConcept): void;
}

export const labelOf = ({ labels }: EditedConcept): string => displayLabel(labels).text;

export const isListed = ({ dropped, successor, origin, admitted }: EditedConcept, closedVocabulary: boolean): boolean =>
  !dropped && !successor && (admitted || origin !== "tag" || !closedVocabulary);

export function plainConcept(concept: EditedConcept): Concept {
  const { iri, labels, tags, origin, style } = concept;
  const label = labelOf(concept);
  const altLabels = unique(labels.map(({ text }) => text)).filter((text) => text !== label);
  return { iri, label, altLabels, tags, origin, style };
}

export function newConcept(term: Pick<VocabularyTerm, "iri" | "labels">, origin: Concept["origin"]): EditedConcept {
  const described = {
    style: "skos" as const,
    definitions: [],
    schemes: [],
    related: [],
    ...term,
    labels: [...term.labels],
  };
  return { ...described, origin, tags: [], dropped: false, admitted: false, adopted: false, decided: new Set() };
}

const isNamed = (concept: EditedConcept, text: string): boolean => labelKey(labelOf(concept)) === labelKey(text);

/** What a label shares with its plural, its regional spellings and its form in Backstage. */
const spellingKey = (text: string): string => baseForm(labelKey(lossyAsciiTag(text) ?? text));

const namespaceOf = (iri: string): string => iri.replace(/[^/#:]*$/, "");

/** The concepts of the ontology and the tags, and the edits that decisions make to them. */
export class ConceptEditor {
  readonly concepts = new Map<string, EditedConcept>();
  /** The language of the ontology's labels, which new concepts take too. */
  readonly language?: string;
  /** Every concept that has had a label with the spelling key. It is made when a label is first looked for. */
  #everLabelled?: Map<string, Set<EditedConcept>>;
  /** The labels that each merged concept added to its successor. */
  readonly #brought = new Map<EditedConcept, Set<Label>>();
  readonly #standIns = new Set<EditedConcept>();

  constructor(
    private readonly sources: ConceptSources,
    private readonly listener: MergeListener,
  ) {
    this.language = commonest(sources.terms.map(({ labels }) => displayLabel(labels).language));
    for (const term of sources.terms) this.concepts.set(term.iri, newConcept(term, "ontology"));
    for (const { iri, spellings } of sources.groups) {
      const concept = this.concepts.get(iri) ?? this.#create(iri, "tag");
      for (const spelling of spellings) this.#addTag(concept, spelling);
    }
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
    const merged = [...this.concepts.values()].flatMap(({ iri, successor }) => (successor ? iri : []));
    const pairs = [...merged, ...this.sources.successors.keys()].map((iri) => [iri, this.current(iri)?.iri] as const);
    return new Map(pairs.flatMap(([iri, current]) => (current && current !== iri ? [[iri, current]] : [])));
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
    this.#standIns.add(concept);
    concept.labels.push({ text: label, language: this.language, role: "preferred" });
    return concept;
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
    const namesakes = exact.length ? exact : this.speltLike(name.label).filter(({ origin }) => origin === "tag");
    if (namesakes.length !== 1) return undefined;
    // An ontology that has kept its IRIs and lost this one means something else by the label.
    const [{ origin, iri }] = namesakes;
    return name.invented || origin !== "ontology" || namespaceOf(iri) !== namespaceOf(name.iri)
      ? namesakes[0]
      : undefined;
  }

  /** The concept that an accepted decision refers to, which is made if it was invented. */
  findOrInvent(name: Reference): EditedConcept | undefined {
    const found = this.find(name);
    if (!name.invented || this.current(name.iri)) return found;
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
    for (const tag of concept.tags.splice(0)) this.#addTag(concept, tag);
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
    const merged = this.#everSpelt(text).find(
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

  #everSpelt(text: string): EditedConcept[] {
    if (!this.#everLabelled) {
      this.#everLabelled = new Map();
      for (const concept of this.concepts.values()) for (const label of concept.labels) this.index(concept, label);
    }
    return [...(this.#everLabelled.get(spellingKey(text)) ?? [])];
  }

  #holders(text: string, keyOf: (text: string) => string): EditedConcept[] {
    const key = keyOf(text);
    return this.#everSpelt(text).filter(
      ({ successor, labels }) => !successor && labels.some((label) => keyOf(label.text) === key),
    );
  }

  /** Lets a label that the concept has got lead to it. */
  index(concept: EditedConcept, { text }: Pick<Label, "text">): void {
    if (!this.#everLabelled || this.#standIns.has(concept)) return;
    obtain(this.#everLabelled, spellingKey(text), () => new Set()).add(concept);
  }

  #create(iri: string, origin: Concept["origin"]): EditedConcept {
    const concept = newConcept({ iri, labels: [] }, origin);
    this.concepts.set(iri, concept);
    return concept;
  }

  #addLabel(concept: EditedConcept, label: Label): Label {
    concept.labels.push(label);
    this.index(concept, label);
    return label;
  }

  #addTag(concept: EditedConcept, text: string): void {
    concept.tags.push(text);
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
