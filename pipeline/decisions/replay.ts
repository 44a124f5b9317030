import { groupBy, obtain } from "../collections.js";
import type { GivenEdges, TaxonomyEdge } from "../taxonomy/effective-edges.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import { labelKey } from "../text/label-key.js";
import { define, isTranslation, translate } from "./annotations.js";
import { Claims } from "./claims.js";
import { ConceptEditor } from "./concept-edits.js";
import type { ConceptSources } from "./concept-index.js";
import { conceptsOf, type Decision, type DecisionOf, type Reference } from "./decision.js";
import { EdgeLedger } from "./edge-ledger.js";
import { type EditedConcept, labelOf } from "./edited-concept.js";
import { givenEdges } from "./given-edges.js";
import { reviveAbsorbed, reviveOutlived } from "./lost-concepts.js";

export interface ReplaySources extends ConceptSources {
  edges: readonly Required<Edge>[];
  /** The IRI of the API that a decision refers to, if the catalogue has it. */
  findApi(name: Reference): string | undefined;
}

/** What was decided about the tags of one API. */
export interface TagRulings {
  /** The tags, as typed, that were taken off. */
  removed: Set<string>;
  /** The last verdict on each concept or term, by the IRI that it had then. */
  verdicts: Map<string, DecisionOf<"tag">>;
}

/** The sources after the decisions, each applied in its turn to what the earlier ones left. */
export class Replay {
  readonly editor: ConceptEditor;
  /** The ontology's edges and the decided ones. */
  readonly ledger: EdgeLedger;
  /** By API. */
  readonly tags = new Map<string, TagRulings>();
  /** Decisions whose concept or API is in no source now. They apply again if it returns. */
  readonly orphans = new Set<Decision>();
  readonly decisions: Decision[] = [];
  /** What was done to the edges, to do again with the machine's among them. */
  readonly #edgeSteps: ((ledger: EdgeLedger) => void)[] = [];
  readonly #curated: TaxonomyEdge[];
  readonly #heirs: Map<EditedConcept, string>;
  #given?: GivenEdges;
  #personalClaims?: Claims;

  constructor(
    private readonly sources: ReplaySources,
    decisions: readonly Decision[],
  ) {
    this.#curated = sources.edges.map(({ child, parent, kind }) => ({ child, parent, kind, origin: "ontology" }));
    this.ledger = new EdgeLedger(this.#curated);
    this.editor = new ConceptEditor(sources, {
      merged: (concept, into, inPlace) => this.#onEdges((edges) => edges.merge(concept.iri, into.iri, inPlace)),
      restored: ({ iri }) => this.#onEdges((edges) => edges.restore(iri)),
    });
    const { editor } = this;
    this.#heirs = reviveAbsorbed(decisions, editor);
    const revived = reviveOutlived(decisions, editor);
    const lastMentions = new Map(decisions.flatMap((each) => conceptsOf(each).map(({ iri }) => [iri, each])));
    const ending = groupBy(this.#heirs, ([{ iri }]) => lastMentions.get(iri));
    for (const decision of decisions) {
      this.apply(decision);
      // A source's merge comes before whatever was decided in the knowledge of it.
      for (const [standIn, heir] of ending.get(decision) ?? []) {
        if (!standIn.successor && !standIn.dropped) this.#merge(standIn, editor.current(heir) as EditedConcept);
      }
    }
    const successors = new Set(revived.length ? [...editor.concepts.values()].map(({ successor }) => successor) : []);
    const isUsed = (concept: EditedConcept) => concept.successor || concept.tags.length || successors.has(concept);
    for (const concept of revived) if (!isUsed(concept)) editor.concepts.delete(concept.iri);
  }

  /** Only for a replay of one's own: those that `readReplay` gives are shared. */
  apply(decision: Decision): void {
    // Only an imported file can bring an agent's decision that a person has forestalled.
    if (decision.agent && this.personalClaims.overriddenBy(decision)) return;
    if (!decision.agent && decision.type === "same") this.#personalClaims = undefined;
    this.decisions.push(decision);
    this.#given = undefined;
    const { editor } = this;
    const accepted = decision.verdict === "accept";
    const names = conceptsOf(decision);
    const parties = names.map((name) => (accepted ? editor.findOrInvent(name) : editor.find(name)));
    const isDrop = decision.type === "concept" && !accepted;
    // A tag that was to go, and is in no source now, has gone as decided.
    const isRemoval = isDrop || (decision.type === "tag" && !accepted);
    if (!isRemoval && names.some((name, at) => !parties[at] && !name.invented)) this.orphans.add(decision);
    for (const party of parties) if (accepted && party) editor.admit(party, decision);
    const [concept, other] = parties;
    if (decision.type === "is-a") this.#applyIsA(decision, concept, other);
    if (decision.type === "tag") this.#applyTag(decision, concept);
    if (!concept) return;
    if (isDrop && !concept.dropped) {
      concept.dropped = true;
      this.#onEdges((edges) => edges.drop(concept.iri));
    }
    if (decision.type === "label") this.#applyLabel(decision, concept);
    if (decision.type === "definition") define(concept, decision);
    if (decision.type !== "same" || !other) return;
    if (accepted) this.#merge(concept, other, decision.inPlace);
    else if (other === concept) {
      const isOwnLabel = labelKey(decision.concept.label) === labelKey(labelOf(concept));
      editor.splitOff(concept, isOwnLabel ? decision.into.label : decision.concept.label);
    }
  }

  /** The IRI of the concept that a decision refers to now. A term that is no concept has the IRI that it would get. */
  iriOf(name: Reference): string {
    return this.editor.find(name)?.iri ?? name.iri;
  }

  apiOf(name: Reference): string | undefined {
    return this.sources.findApi(name);
  }

  ofType<Type extends Decision["type"]>(type: Type): DecisionOf<Type>[] {
    return this.decisions.filter((decision): decision is DecisionOf<Type> => decision.type === type);
  }

  /** Gives a test of whether anybody has ruled on two concepts being the same. */
  get wereCompared(): (first: string, second: string) => boolean {
    const pairs = new Set(this.ofType("same").map(({ concept, into }) => `${this.iriOf(concept)} ${this.iriOf(into)}`));
    return (first, second) => pairs.has(`${first} ${second}`) || pairs.has(`${second} ${first}`);
  }

  get personalClaims(): Claims {
    this.#personalClaims ??= new Claims(this, ({ agent }) => !agent);
    return this.#personalClaims;
  }

  get given(): GivenEdges {
    this.#given ??= givenEdges(this);
    return this.#given;
  }

  /** The machine's edges after the merges, drops, moves and rejections. Those that a given edge states are left out. */
  follow(learned: readonly TaxonomyEdge[]): TaxonomyEdge[] {
    if (learned.length === 0) return [];
    const { concepts } = this.editor;
    const known = (iri: string) => (concepts.has(iri) ? iri : (this.sources.successors.get(iri) ?? iri));
    const children = new Set([...this.ledger.changed, ...learned.map(({ child }) => known(child))]);
    const ledger = new EdgeLedger(this.#curated.filter(({ child }) => children.has(child)));
    for (const edge of learned) ledger.state({ ...edge, child: known(edge.child), parent: known(edge.parent) });
    for (const step of this.#edgeSteps) step(ledger);
    return ledger.edgesAbove().filter(({ origin }) => origin === "machine");
  }

  #onEdges(step: (ledger: EdgeLedger) => void): void {
    step(this.ledger);
    this.#edgeSteps.push(step);
  }

  #heirOf(concept: EditedConcept): EditedConcept {
    return this.editor.current(this.#heirs.get(concept) ?? "") ?? concept;
  }

  #merge(concept: EditedConcept, into: EditedConcept, inPlace?: boolean): void {
    if (concept === into) return;
    if (this.#heirs.has(concept)) this.editor.redirect(concept, into, inPlace);
    else this.editor.merge(concept, into, inPlace);
  }

  #applyLabel(decision: DecisionOf<"label">, concept: EditedConcept): void {
    const { verdict, label, language, preferred } = decision;
    if (isTranslation(concept, language)) {
      translate(concept, decision);
      this.editor.index(concept, { text: label });
    } else if (verdict === "reject") this.editor.splitOff(this.#heirOf(concept), label);
    else if (!this.#heirs.has(concept)) this.editor.giveLabel(concept, label, preferred);
  }

  #applyIsA(decision: DecisionOf<"is-a">, below?: EditedConcept, above?: EditedConcept): void {
    const [child, parent] = [below?.iri ?? decision.child.iri, above?.iri ?? decision.parent.iri];
    const kind = decision.kind ?? this.ledger.hierarchy.edge(child, parent)?.kind ?? "kind-of";
    const origin = decision.agent ? "agent" : "decision";
    this.#onEdges((edges) => {
      if (decision.move) edges.detach(child);
      if (decision.verdict === "reject") edges.reject(child, parent);
      else if (below && above) edges.accept({ child, parent, kind, origin });
    });
  }

  #applyTag(decision: DecisionOf<"tag">, concept?: EditedConcept): void {
    const api = this.apiOf(decision.api);
    if (!api) this.orphans.add(decision);
    if (!api) return;
    const { removed, verdicts } = obtain(
      this.tags,
      api,
      (): TagRulings => ({ removed: new Set(), verdicts: new Map() }),
    );
    const heir = concept && this.#heirOf(concept);
    const spellings = heir && heir !== concept ? this.editor.tagsSpeltLike(heir, decision.concept.label) : heir?.tags;
    for (const tag of spellings ?? []) removed[decision.verdict === "accept" ? "delete" : "add"](tag);
    const iri = concept?.iri ?? decision.concept.iri;
    for (const earlier of verdicts.keys())
      if (this.editor.current(earlier) === concept && concept) verdicts.delete(earlier);
    verdicts.set(iri, decision);
  }
}
