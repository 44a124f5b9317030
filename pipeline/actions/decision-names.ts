import { groupBy, obtain } from "../collections.js";
import { type LoggedRuling, mapNames, type Reference, type Ruling } from "../decisions/decision.js";
import { type EditedConcept, isListed, labelOf, plainConcept } from "../decisions/edited-concept.js";
import type { Replay } from "../decisions/replay.js";
import { LABEL } from "../decisions/schema.js";
import { TagloomError } from "../errors.js";
import { type Api, apiLabel, ownId, readApis, requireApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { checked } from "../ranges.js";
import { conceptIri, isIri } from "../rdf/iris.js";
import type { Graphs } from "../store/graphs.js";
import { type Concept, Concepts, nearestLabel, unknownConcept } from "../taxonomy/concepts.js";
import { labelKey } from "../text/label-key.js";

const looksLikeIri = (name: string): boolean => /^(https?:\/\/|urn:)/.test(name) && isIri(name);
const bare = (name: string): string => name.replace(/^<(.*)>$/, "$1");

const referenceTo = ({ iri, label, origin }: Concept): Reference => ({
  iri,
  label,
  ...((origin === "decision" || origin === "machine") && { invented: true }),
});

/** Turns names, as a user typed them, into references. It sees what has been applied to the replay so far. */
export class DecisionNames {
  readonly #invented = new Map<string, Reference>();
  #apisByName?: Map<string, { api: Api }[]>;

  private constructor(
    private readonly graphs: Graphs,
    private readonly replay: Replay,
    private readonly apis: Api[],
    /** The machine-made concepts, which no decision depends on and so no replay has. */
    private readonly grown: Concepts,
  ) {}

  static async read(graphs: Graphs, replay: Replay): Promise<DecisionNames> {
    const grown = graphs.has("grown")
      ? (await readConcepts(graphs)).all.filter(({ origin }) => origin === "machine")
      : [];
    return new DecisionNames(graphs, replay, await readApis(graphs), new Concepts(grown));
  }

  isGrown(iri: string): boolean {
    return this.grown.get(iri) !== undefined;
  }

  /** The listed concept with this IRI or label. An ambiguous label is refused. */
  find(name: string): Concept | undefined {
    const { editor, ledger } = this.replay;
    const byIri = editor.current(bare(name));
    const holders = byIri ? [byIri] : looksLikeIri(bare(name)) ? [] : editor.labelled(name);
    const listed = holders
      .filter((holder) => isListed(holder, this.graphs.settings.closedVocabulary))
      .map(plainConcept);
    const parentLabels = (iri: string) =>
      ledger.hierarchy
        .parents(iri)
        .flatMap((parent) => editor.current(parent) ?? [])
        .map(labelOf);
    return byIri ? listed[0] : (new Concepts(listed).find(name, parentLabels) ?? this.grown.find(name));
  }

  require(name: string): Concept {
    const concept = this.find(name) ?? this.find(this.respelt(name)?.iri ?? name);
    if (!concept) throw this.unknown(name);
    return concept;
  }

  /** The tag's concept of which the label is the plural, the singular or a regional spelling. */
  respelt(label: string): EditedConcept | undefined {
    return this.replay.editor.find({ iri: "", label, invented: true });
  }

  nearest(label: string): string | undefined {
    return nearestLabel(label, this.replay.editor.standing.map(labelOf));
  }

  unknown(name: string): TagloomError {
    const known = this.replay.editor.current(bare(name)) ?? this.replay.editor.labelled(name)[0];
    if (!known?.dropped) return unknownConcept(known ? labelOf(known) : name, known ? undefined : this.nearest(name));
    return new TagloomError("not-found", `"${labelOf(known)}" has been dropped.`);
  }

  api(name: string): Api {
    return requireApi(this.#apisNamed(name), name);
  }

  resolve(ruling: Ruling): LoggedRuling {
    const resolved = mapNames(ruling, (name: string, field) =>
      field === "api" ? this.#apiReference(this.api(name)) : this.#conceptReference(name),
    ) as LoggedRuling;
    if (ruling.type !== "same" || resolved.type !== "same" || ruling.verdict === "accept") return resolved;
    const { concept, into, time } = resolved;
    if (concept.iri !== into.iri) return resolved;
    // To say that two names of one concept differ is to split one off, which their references alone would not tell.
    const isOther = (name: string) => !looksLikeIri(name) && labelKey(name) !== labelKey(concept.label);
    const label = [ruling.concept, ruling.into].find(isOther);
    if (!label) throw new TagloomError("usage", `Both names mean "${concept.label}". Name the spelling to split off.`);
    return { type: "label", verdict: "reject", concept, label, time };
  }

  /** A file may name thousands of APIs, so each name is looked for only among those that could have it. */
  #apisNamed(name: string): Api[] {
    const namesOf = (api: Api) =>
      [...new Set([api.iri, api.id, apiLabel(api)].map((each) => each.toLowerCase()))].map((key) => ({ key, api }));
    this.#apisByName ??= groupBy(this.apis.flatMap(namesOf), ({ key }) => key);
    return this.#apisByName.get(name.toLowerCase())?.map(({ api }) => api) ?? [];
  }

  #apiReference(api: Api): Reference {
    const label = apiLabel(api);
    return { iri: api.iri, label, id: this.#apisNamed(label).length > 1 ? api.id : ownId(api) };
  }

  /** A name may be that of a dropped concept or a waiting tag. An unknown label gets the IRI that its concept will have. */
  #conceptReference(name: string): Reference {
    const { editor } = this.replay;
    const listed = this.find(name);
    if (listed) return referenceTo(listed);
    const unlisted = editor.current(bare(name)) ?? editor.labelled(name)[0] ?? this.respelt(name);
    if (unlisted) return referenceTo(plainConcept(unlisted));
    if (looksLikeIri(bare(name))) throw this.unknown(name);
    return obtain(this.#invented, labelKey(checked(LABEL, name, "A label")), () => {
      let iri = conceptIri(this.graphs.base, name);
      // A renamed concept keeps the IRI of its old label.
      while (editor.current(iri) || this.isGrown(iri)) iri += "_new";
      return { iri, label: name, invented: true };
    });
  }
}
