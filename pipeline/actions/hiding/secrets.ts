import { groupBy } from "../../collections.js";
import { type Decision, mapNames, partiesOf, type Reference } from "../../decisions/decision.js";
import { readApis, readTaggedApis } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readHierarchy } from "../../graphs/edges.js";
import { readReplay } from "../../graphs/replay.js";
import { readRegister, readSpellings } from "../../graphs/spellings.js";
import { isMinted } from "../../rdf/iris.js";
import { tl } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import type { SpellingGroup } from "../../taxonomy/register.js";
import { labelKey } from "../../text/label-key.js";

/** Gives a test of whether an ontology's concept is one that Tagloom made and exported, and so no curated one. */
export async function readIsOwnExport(graphs: Graphs): Promise<(iri: string) => boolean> {
  const marked = new Set<string>();
  if (graphs.entries("ontology").some(({ predicates }) => predicates.includes(tl("tag"))))
    await graphs.scan("ontology", ({ subject, predicate }) => predicate === tl("tag") && marked.add(subject));
  return (iri) => marked.has(iri) || isMinted(iri, graphs.base);
}

/**
 * The hidden APIs and concepts, and the concepts that would betray them. A curated one goes if hidden APIs alone use its
 * branch. Any other stays only while a shown API has it.
 */
export async function secretIris(graphs: Graphs, hidden: ReadonlySet<string>): Promise<Set<string>> {
  const [concepts, hierarchy] = await Promise.all([readConcepts(graphs), readHierarchy(graphs)]);
  const apis = groupBy(await readTaggedApis(graphs), ({ iri }) => hidden.has(iri));
  const [used, usedInSecret] = [false, true].map((is) => new Set(apis.get(is)?.flatMap((api) => api.concepts)));
  const [aboveShown, aboveSecret] = [used, usedInSecret].map(
    (iris) => new Set([...iris].flatMap((iri) => [iri, ...hierarchy.ancestors(iri)])),
  );
  const secret = new Set(hidden);
  const isOwnExport = await readIsOwnExport(graphs);
  for (const { iri, origin } of concepts.all) {
    const isCurated = origin === "ontology" || origin === "decision";
    if (isCurated ? aboveSecret.has(iri) && !aboveShown.has(iri) : !used.has(iri)) secret.add(iri);
    if (origin === "ontology" && isOwnExport(iri) && usedInSecret.has(iri) && !used.has(iri)) secret.add(iri);
  }
  for (const [former, successor] of concepts.successors) if (secret.has(successor)) secret.add(former);
  return secret;
}

/** The tags that have left the sources, as after `apply`, and that no shown API is known to have had. */
export async function formerSecretTags(graphs: Graphs, secret: Set<string>): Promise<Required<SpellingGroup>[]> {
  const [{ seen }, { groups }, apis] = await Promise.all([
    readRegister(graphs),
    readSpellings(graphs),
    readApis(graphs),
  ]);
  const present = new Set(groups.map(({ iri }) => iri));
  const shown = new Set(apis.flatMap(({ iri }) => (secret.has(iri) ? [] : iri)));
  return [...seen].flatMap(([iri, { spelling, apis: users }]) =>
    !spelling || present.has(iri) || users.some((api) => shown.has(api)) ? [] : { iri, spellings: [spelling] },
  );
}

/** The decisions that tell of nothing secret. A concept that is named after a secret tag goes by a shown one. */
export async function shownDecisions(graphs: Graphs, secret: Set<string>, shownTags: Set<string>): Promise<Decision[]> {
  const [concepts, { groups }, replay] = await Promise.all([
    readConcepts(graphs),
    readSpellings(graphs),
    readReplay(graphs),
  ]);
  const secretKeys = new Set<string>();
  const secretGroups = new Set<string>();
  const standIns = new Map<string | undefined, Reference>();
  for (const { iri, spellings } of [...groups, ...(await formerSecretTags(graphs, secret))]) {
    const label = spellings.find((tag) => shownTags.has(tag));
    const concept = concepts.get(iri);
    if (label) standIns.set(concept?.iri, standIns.get(concept?.iri) ?? { iri, label });
    else if (concept?.iri !== iri || concept.origin === "tag") {
      secretGroups.add(iri);
      for (const tag of spellings) secretKeys.add(labelKey(tag));
    }
  }
  const shown = (name: Reference, { type }: Decision): Reference | undefined => {
    const concept = concepts.get(replay.iriOf(name));
    if (secret.has(concept?.iri ?? name.iri)) return undefined;
    if (!secretGroups.has(name.iri) && !secretKeys.has(labelKey(name.label))) return name;
    if (!concept || (concept.iri !== name.iri && type !== "same")) return undefined;
    const own = { iri: concept.iri, label: concept.label };
    // With no shown spelling, a person put the concept on a shown API, and so chose to show its name.
    return secretGroups.has(concept.iri) ? (standIns.get(concept.iri) ?? { ...own, invented: true }) : own;
  };
  return replay.decisions.flatMap((decision) => {
    if (decision.type === "label" && secretKeys.has(labelKey(decision.label))) return [];
    const shownApi = (name: Reference) =>
      replay.apiOf(name) && !secret.has(replay.apiOf(name) ?? "") ? name : undefined;
    const ruling = mapNames(decision, (name: Reference, field) =>
      field === "api" ? shownApi(name) : shown(name, decision),
    ) as Decision;
    const parties = partiesOf(ruling);
    return parties.every(Boolean) && parties[0]?.iri !== parties[1]?.iri ? [ruling] : [];
  });
}
