import { groupBy, obtain } from "../collections.js";
import { mapNames, type Reference, type Ruling } from "../decisions/decision.js";
import { requireLabel } from "../decisions/decision-rules.js";
import { TagloomError } from "../errors.js";
import { apiLabel, readApis, requireApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { editConcepts } from "../graphs/edited-concepts.js";
import { conceptIri, isIri } from "../rdf/iris.js";
import type { Graphs } from "../store/graphs.js";
import type { Concept } from "../taxonomy/concepts.js";
import { displayLabel } from "../taxonomy/vocabulary.js";
import { labelKey } from "../text/label-key.js";

type Resolver = (name: string) => Reference;

const looksLikeIri = (name: string): boolean => /^(https?:\/\/|urn:)/.test(name) && isIri(name);

const referenceTo = ({ iri, label, origin }: Pick<Concept, "iri" | "label" | "origin">): Reference => ({
  iri,
  label,
  ...((origin === "decision" || origin === "machine") && { invented: true }),
});

async function apiResolver(graphs: Graphs): Promise<Resolver> {
  const apis = await readApis(graphs);
  // A file may name thousands of APIs, so each name is looked for only among those that could have it.
  const names = apis.flatMap((api) =>
    [...new Set([api.iri, api.id, apiLabel(api)].map((name) => name.toLowerCase()))].map((name) => ({ name, api })),
  );
  const byName = groupBy(names, ({ name }) => name);
  return (name) => {
    const api = requireApi(byName.get(name.toLowerCase())?.map(({ api }) => api) ?? [], name);
    return { iri: api.iri, label: apiLabel(api) };
  };
}

/** A name may be that of a dropped concept or a waiting tag. An unknown label gets the IRI that its concept will have. */
async function conceptResolver(graphs: Graphs): Promise<Resolver> {
  const concepts = await readConcepts(graphs);
  const { editor } = await editConcepts(graphs);
  const invented = new Map<string, Reference>();
  return (name) => {
    const concept = concepts.find(name);
    if (concept) return referenceTo(concept);
    const bare = name.replace(/^<(.*)>$/, "$1");
    const unlisted = editor.current(bare) ?? editor.labelled(name)[0];
    if (unlisted) return referenceTo({ ...unlisted, label: displayLabel(unlisted.labels).text });
    if (looksLikeIri(bare)) return concepts.require(name);
    requireLabel(name);
    return obtain(invented, labelKey(name), () => {
      let iri = conceptIri(graphs.base, name);
      // A renamed concept keeps the IRI of its old label.
      while (concepts.get(iri) || editor.current(iri)) iri += "_new";
      return { iri, label: name, invented: true };
    });
  };
}

/** To say that two names of one concept differ is to split one off, which their references alone would not tell. */
function splitOf(concept: Reference, names: string[]): Ruling<Reference> {
  const label = names.find((name) => !looksLikeIri(name) && labelKey(name) !== labelKey(concept.label));
  if (!label) throw new TagloomError("usage", `Both names mean "${concept.label}". Name the spelling to split off.`);
  return { type: "label", verdict: "reject", concept, label: label.trim() };
}

/** Gives the function that turns the names in a ruling, as a user typed them, into references. */
export async function rulingResolver(
  graphs: Graphs,
  needsApis: boolean,
): Promise<(ruling: Ruling) => Ruling<Reference>> {
  const resolvers = { concept: await conceptResolver(graphs), api: needsApis ? await apiResolver(graphs) : undefined };
  return (ruling) => {
    const resolved = mapNames(ruling, (typed, role) => {
      const name = typeof typed === "string" ? typed.trim() : "";
      if (!name) throw new TagloomError("usage", "A name is missing.");
      return (resolvers[role] as Resolver)(name);
    });
    if (ruling.type !== "same" || resolved.type !== "same" || ruling.verdict === "accept") return resolved;
    return resolved.concept.iri === resolved.into.iri
      ? splitOf(resolved.concept, [ruling.concept, ruling.into])
      : resolved;
  };
}
