import { commonest, obtain } from "../../collections.js";
import { readTaggedApis, type TaggedApi } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readHierarchy } from "../../graphs/edges.js";
import { conceptIri, isMinted } from "../../rdf/iris.js";
import type { Graphs } from "../../store/graphs.js";
import type { Concept } from "../../taxonomy/concepts.js";
import { labelKey } from "../../text/label-key.js";
import type { Hidden } from "./hidden-apis.js";

/** All in the catalogue and the taxonomy that would betray the hidden APIs. */
export interface Traces {
  /** The IRIs of APIs and concepts. */
  gone: Set<string>;
  /** Whether only hidden APIs spell a tag this way. */
  isSecret(spelling: string): boolean;
  /** For a concept that stays but was named after such a spelling: the label, and the IRI, to show instead. */
  labels: Map<string, string>;
  iris: Map<string, string>;
}

/** A curated concept goes if hidden APIs alone use its branch. Any other stays only while a shown API has it. */
async function goneConcepts(graphs: Graphs, shown: TaggedApi[], secret: TaggedApi[]): Promise<string[]> {
  const [concepts, hierarchy] = await Promise.all([readConcepts(graphs), readHierarchy(graphs)]);
  const usedBy = (apis: TaggedApi[]) => new Set(apis.flatMap((api) => api.concepts));
  const withAncestors = (iris: Set<string>) => new Set([...iris].flatMap((iri) => [iri, ...hierarchy.ancestors(iri)]));
  const used = usedBy(shown);
  const [aboveShown, aboveSecret] = [used, usedBy(secret)].map(withAncestors);
  const isGone = ({ iri, origin }: Concept) =>
    origin === "ontology" || origin === "decision" ? aboveSecret.has(iri) && !aboveShown.has(iri) : !used.has(iri);
  return concepts.all.filter(isGone).map(({ iri }) => iri);
}

export async function tracesOf(graphs: Graphs, hidden: Hidden): Promise<Traces> {
  const { base } = graphs;
  const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
  const shown = apis.filter(({ iri }) => !hidden.apis.has(iri));
  const secret = apis.filter(({ iri }) => hidden.apis.has(iri));
  const gone = new Set([...hidden.apis, ...hidden.concepts, ...(await goneConcepts(graphs, shown, secret))]);

  const shownTags = new Set(shown.flatMap(({ tags }) => tags));
  const secretTags = new Set(secret.flatMap(({ tags }) => tags.filter((tag) => !shownTags.has(tag))));
  const shownKeys = new Set([...shownTags].map(labelKey));
  const secretKeys = new Set([...secretTags].map(labelKey).filter((key) => !shownKeys.has(key)));
  const isSecret = (spelling: string) => secretTags.has(spelling) || secretKeys.has(labelKey(spelling));
  const shownIris = new Set([...shownTags].map((tag) => conceptIri(base, tag)));
  for (const [former, successor] of concepts.successors) {
    if (gone.has(successor) || (isMinted(former, base) && !shownIris.has(former))) gone.add(former);
  }

  const uses = new Map<Concept | undefined, string[]>();
  for (const { tags } of shown) for (const tag of tags) obtain(uses, concepts.ofTag(tag), () => []).push(tag);
  const secretIris = new Set([...secretTags].map((tag) => conceptIri(base, tag)).filter((iri) => !shownIris.has(iri)));
  const traces: Traces = { gone, isSecret, labels: new Map(), iris: new Map() };
  for (const concept of concepts.all) {
    if (gone.has(concept.iri) || concept.origin === "ontology") continue;
    // With no shown spelling, a person put the concept on a shown API, and so chose to show its name.
    const spelling = commonest(uses.get(concept) ?? []) ?? concept.label;
    if (isSecret(concept.label)) traces.labels.set(concept.iri, spelling);
    if (!secretIris.has(concept.iri)) continue;
    let iri = conceptIri(base, spelling);
    while ((concepts.get(iri) ?? concept) !== concept) iri += "_new";
    if (iri === concept.iri) continue;
    traces.iris.set(concept.iri, iri);
    // If a merged concept had this IRI, it no longer redirects.
    gone.add(iri);
  }
  return traces;
}
