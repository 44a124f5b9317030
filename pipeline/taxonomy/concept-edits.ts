import { commonest, obtain } from "../collections.js";
import { conceptIri } from "../store/rdf/iris.js";
import { labelKey } from "../text/label-key.js";
import type { Concept } from "./concepts.js";
import { conceptsOf, type Decision, type Reference } from "./decision.js";
import type { SpellingGroup } from "./register.js";
import { displayLabel, type Label, type VocabularyTerm } from "./vocabulary.js";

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

const pairOf = (a: Reference, b: Reference): string => [a.iri, b.iri].sort().join(" ");

/** Replays decisions, oldest first, over the concepts of the ontology and the tags. */
export class ConceptEditor {
  readonly concepts = new Map<string, EditedConcept>();
  /** Every concept that has had a label with the key. */
  readonly #everLabelled = new Map<string, Set<EditedConcept>>();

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
    const lastOnPair = new Map<string, Decision>();
    for (const one of decisions) if (one.type === "same") lastOnPair.set(pairOf(one.concept, one.into), one);
    for (const decision of decisions) {
      // A merge that was later rejected never happened.
      if (decision.type !== "same" || lastOnPair.get(pairOf(decision.concept, decision.into)) === decision) {
        this.#apply(decision);
      }
    }
    return this;
  }

  /** Adds a concept that the user-less mode found, unless its IRI or its label is taken. */
  addMachineMade(iri: string, text: string): void {
    if (this.current(iri) || this.#labelled(text).length > 0) return;
    this.#addLabel(this.#create(iri, "machine"), { text, language: this.#language, role: "preferred" });
  }

  /** The concept that stands for this IRI now. */
  current(iri: string): EditedConcept | undefined {
    let concept = this.concepts.get(iri) ?? this.concepts.get(this.sources.successors.get(iri) ?? "");
    while (concept?.successor) concept = concept.successor;
    return concept;
  }

  #apply(decision: Decision): void {
    const accepted = decision.verdict === "accept";
    const [concept, other] = conceptsOf(decision).map((reference) => this.#resolve(reference, accepted));
    if (accepted) {
      for (const mentioned of [concept, other]) if (mentioned) mentioned.listed = true;
      const adopts = decision.type === "is-a" || decision.type === "concept";
      for (const mentioned of adopts ? [concept, other] : []) if (mentioned) mentioned.adopted = true;
    }
    if (!concept) return;
    if (decision.type === "concept" && !accepted) concept.listed = false;
    if (decision.type === "label" && accepted) this.#acceptLabel(concept, decision.label, decision.preferred);
    if (decision.type === "label" && !accepted) this.#splitOff(concept, decision.label);
    if (decision.type === "same" && accepted && other && other !== concept) this.#merge(concept, other);
    if (decision.type === "same" && !accepted && other === concept) {
      const ownKey = labelKey(displayLabel(concept.labels).text);
      this.#splitOff(
        concept,
        labelKey(decision.concept.label) === ownKey ? decision.into.label : decision.concept.label,
      );
    }
  }

  #resolve({ iri, label, invented }: Reference, create: boolean): EditedConcept | undefined {
    const known = this.current(iri);
    if (known) return known;
    const namesakes = this.#labelled(label);
    if (namesakes.length === 1) {
      // A tag has arrived with the label of an invented concept, whose IRI must go on leading somewhere.
      if (invented && create)
        Object.assign(this.#create(iri, "decision"), {
          labels: [{ text: label, role: "preferred" }],
          successor: namesakes[0],
        });
      return namesakes[0];
    }
    if (!invented || !create) return undefined;
    const concept = this.#create(iri, "decision");
    this.#addLabel(concept, { text: label, language: this.#language, role: "preferred" });
    return concept;
  }

  #create(iri: string, origin: Concept["origin"], term?: VocabularyTerm): EditedConcept {
    const described = { style: "skos" as const, definitions: [], schemes: [], ...term, iri, labels: [] };
    const concept: EditedConcept = { ...described, origin, tags: [], listed: true, adopted: false, decided: new Set() };
    this.concepts.set(iri, concept);
    return concept;
  }

  #labelled(text: string): EditedConcept[] {
    const key = labelKey(text);
    const holds = ({ successor, labels }: EditedConcept) =>
      !successor && labels.some((label) => labelKey(label.text) === key);
    return [...(this.#everLabelled.get(key) ?? [])].filter(holds);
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
    if (existing && (role !== "preferred" || existing.role === "preferred")) {
      if (existing.statement || existing.role === "preferred") return;
    }
    concept.labels = concept.labels.filter((label) => !isSame(label));
    concept.decided.add(this.#addLabel(concept, { text, language, role }));
  }

  #acceptLabel(concept: EditedConcept, text: string, preferred = false): void {
    for (const holder of this.#labelled(text)) {
      if (holder === concept || holder.origin === "ontology") continue;
      const isAllItHas = holder.labels.every((label) => labelKey(label.text) === labelKey(text));
      if (isAllItHas) this.#merge(holder, concept);
      else for (const tag of this.#takeLabel(holder, text)) this.#addTag(concept, tag);
    }
    const old = displayLabel(concept.labels);
    const isReplaced = (label: Label) =>
      preferred && label.role === "preferred" && label.language === old.language && label.text !== text;
    concept.labels = concept.labels.filter((label) => !isReplaced(label));
    this.#decideLabel(concept, { text, language: old.language, role: preferred ? "preferred" : "alternative" });
    // The catalogue still spells it the old way.
    for (const tag of concept.tags.splice(0)) this.#addTag(concept, tag);
  }

  #merge(concept: EditedConcept, into: EditedConcept): void {
    concept.successor = into;
    into.adopted ||= concept.adopted || concept.origin === "ontology";
    const { language: usual } = displayLabel(into.labels);
    for (const { text, language = usual, role } of concept.labels) {
      this.#decideLabel(into, { text, language, role: role === "hidden" ? role : "alternative" });
    }
    for (const tag of concept.tags.splice(0)) this.#addTag(into, tag);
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

  #splitOff(concept: EditedConcept, text: string): void {
    const tags = this.#takeLabel(concept, text);
    if (!tags.length) return;
    let iri = conceptIri(this.sources.base, tags[0]);
    while (this.concepts.has(iri) && !this.concepts.get(iri)?.successor) iri += "_split";
    const separate = this.#create(iri, "tag");
    for (const tag of tags) this.#addTag(separate, tag);
  }
}
