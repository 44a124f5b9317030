import { groupBy, obtain } from "../collections.js";
import { isListed, plainConcept } from "../decisions/concept-edits.js";
import { type LoggedRuling, mapNames, type Reference, type Ruling } from "../decisions/decision.js";
import type { Replay } from "../decisions/replay.js";
import { LABEL } from "../decisions/schema.js";
import { TagloomError } from "../errors.js";
import { type Api, apiLabel, ownId, readApis, requireApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { checked } from "../ranges.js";
import { conceptIri, isIri } from "../rdf/iris.js";
import type { Graphs } from "../store/graphs.js";
import { type Concept, Concepts } from "../taxonomy/concepts.js";
import { labelKey } from "../text/label-key.js";

type Resolver = (name: string) => Reference;
type Stamp = Pick<LoggedRuling, "time" | "reviewer" | "agent">;

const looksLikeIri = (name: string): boolean => /^(https?:\/\/|urn:)/.test(name) && isIri(name);

const referenceTo = ({ iri, label, origin }: Concept): Reference => ({
  iri,
  label,
  ...((origin === "decision" || origin === "machine") && { invented: true }),
});

function apiResolver(apis: Api[]): Resolver {
  // A file may name thousands of APIs, so each name is looked for only among those that could have it.
  const namesOf = (api: Api) =>
    [...new Set([api.iri, api.id, apiLabel(api)].map((name) => name.toLowerCase()))].map((name) => ({ name, api }));
  let byName: Map<string, { api: Api }[]> | undefined;
  const named = (name: string) => byName?.get(name.toLowerCase())?.map(({ api }) => api) ?? [];
  return (name) => {
    byName ??= groupBy(apis.flatMap(namesOf), (each) => each.name);
    const api = requireApi(named(name), name);
    const [label, hasNamesake] = [apiLabel(api), named(apiLabel(api)).length > 1];
    return { iri: api.iri, label, id: hasNamesake ? api.id : ownId(api) };
  };
}

/** A name may be that of a dropped concept or a waiting tag. An unknown label gets the IRI that its concept will have. */
async function conceptResolver(graphs: Graphs, { editor }: Replay): Promise<Resolver> {
  const grown = graphs.has("grown") ? await readConcepts(graphs) : undefined;
  const invented = new Map<string, Reference>();
  return (name) => {
    const bare = name.replace(/^<(.*)>$/, "$1");
    const byIri = editor.current(bare);
    if (byIri) return referenceTo(plainConcept(byIri));
    const holders = editor.labelled(name);
    const listed = holders.filter((holder) => isListed(holder, graphs.settings.closedVocabulary));
    const respelt = editor.find({ iri: "", label: name, invented: true });
    const concept =
      new Concepts(listed.map(plainConcept)).find(name) ?? grown?.find(name) ?? [...holders, respelt].find(Boolean);
    if (concept) return referenceTo("labels" in concept ? plainConcept(concept) : concept);
    if (looksLikeIri(bare)) throw new TagloomError("not-found", `No concept has the IRI ${bare}.`);
    return obtain(invented, labelKey(checked(LABEL, name, "A label")), () => {
      let iri = conceptIri(graphs.base, name);
      // A renamed concept keeps the IRI of its old label.
      while (editor.current(iri) || grown?.get(iri)) iri += "_new";
      return { iri, label: name, invented: true };
    });
  };
}

/** Gives the function that turns the names in a ruling, as a user typed them, into references. */
export async function rulingResolver(
  graphs: Graphs,
  replay: Replay,
): Promise<(ruling: Ruling, stamp: Stamp) => LoggedRuling> {
  const [conceptNamed, apiNamed] = [await conceptResolver(graphs, replay), apiResolver(await readApis(graphs))];
  return (ruling, stamp) => {
    const names = mapNames(ruling, (name: string, field) => (field === "api" ? apiNamed(name) : conceptNamed(name)));
    const resolved = { ...names, ...stamp } as LoggedRuling;
    if (ruling.type !== "same" || resolved.type !== "same" || ruling.verdict === "accept") return resolved;
    const { concept, into } = resolved;
    if (concept.iri !== into.iri) return resolved;
    // To say that two names of one concept differ is to split one off, which their references alone would not tell.
    const isOther = (name: string) => !looksLikeIri(name) && labelKey(name) !== labelKey(concept.label);
    const label = [ruling.concept, ruling.into].find(isOther);
    if (!label) throw new TagloomError("usage", `Both names mean "${concept.label}". Name the spelling to split off.`);
    return { type: "label", verdict: "reject", concept, label, ...stamp };
  };
}
