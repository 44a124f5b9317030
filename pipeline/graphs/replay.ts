import { sharesIdentifier } from "../catalogue/identity.js";
import { compareText, groupBy, unique } from "../collections.js";
import type { DecisionOf, Reference } from "../decisions/decision.js";
import { Replay } from "../decisions/replay.js";
import type { Graphs } from "../store/graphs.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import { type Api, apiLabel, readApis } from "./apis.js";
import { readDecisions } from "./decisions.js";
import { readSpellings, type Spellings } from "./spellings.js";
import { readVocabulary } from "./vocabularies.js";

export const REPLAY_GRAPHS: readonly string[] = ["catalogue", "spellings", "ontology", "decisions"];

export interface ReplayOptions {
  /** Leaves out what agents decided. */
  reviewedOnly?: boolean;
}

/** An API's IRI depends on the name of its source, so in another project its own id finds it, or else its name. */
function apiFinder(apis: Api[]): (name: Reference) => string | undefined {
  const iris = new Set(apis.map(({ iri }) => iri));
  let [byId, byLabel]: Map<string, Api[]>[] = [];
  return ({ iri, id, label }) => {
    if (iris.has(iri)) return iri;
    byId ??= groupBy(apis, (api) => api.id);
    byLabel ??= groupBy(apis, apiLabel);
    const isSame = (api: Api) =>
      sharesIdentifier({ ...api, name: apiLabel(api) }, { id, name: label, description: "" });
    const matches = id === undefined ? byLabel.get(label) : byId.get(id)?.filter(isSame);
    return matches?.length === 1 ? matches[0].iri : undefined;
  };
}

/** The edges that the catalogue's files state between tags, as an OpenAPI tag's `parent` does. They count as curated. */
function statedEdges(apis: Api[], { groups }: Spellings): Required<Edge>[] {
  const stated = apis.flatMap(({ tagStatements = [] }) => tagStatements.filter(({ parent }) => parent));
  const iris = new Map(stated.length ? groups.flatMap(({ iri, spellings }) => spellings.map((tag) => [tag, iri])) : []);
  const edges = new Map<string, Required<Edge>>();
  for (const statement of stated) {
    const [child, parent] = [iris.get(statement.tag), iris.get(statement.parent ?? "")];
    if (child && parent && child !== parent) edges.set(`${child} ${parent}`, { child, parent, kind: "broader" });
  }
  return [...edges].sort(([a], [b]) => compareText(a, b)).map(([, edge]) => edge);
}

/** A replay that nobody shares, to which further decisions can be applied. Reads REPLAY_GRAPHS. */
export async function newReplay(graphs: Graphs, { reviewedOnly }: ReplayOptions = {}): Promise<Replay> {
  const [ontology, spellings, decisions] = await Promise.all([
    readVocabulary(graphs, "ontology"),
    readSpellings(graphs),
    readDecisions(graphs),
  ]);
  const apis = await readApis(graphs);
  const sources = {
    ...ontology,
    edges: [...ontology.edges, ...statedEdges(apis, spellings)],
    groups: spellings.groups,
    successors: new Map([...spellings.successors, ...ontology.successors]),
    base: graphs.base,
    findApi: apiFinder(apis),
  };
  return new Replay(sources, reviewedOnly ? decisions.filter(({ agent }) => !agent) : decisions);
}

/** The sources after the decisions. Reads REPLAY_GRAPHS. */
export function readReplay(graphs: Graphs, options: ReplayOptions = {}): Promise<Replay> {
  const name = options.reviewedOnly ? "reviewed-replay" : "replay";
  return graphs.remember(name, { reads: REPLAY_GRAPHS }, (inputs) => newReplay(inputs, options));
}

/** Lets a replay to which all of the log has been applied stand for the one that `readReplay` would make. */
export function shareReplay(graphs: Graphs, replay: Replay): Promise<Replay> {
  return graphs.remember("replay", { reads: REPLAY_GRAPHS }, async () => replay);
}

export interface TagVerdicts {
  /** The last verdict on each current concept or refused term, by its IRI. A concept that the API still has is never rejected. */
  byConcept: Map<string, DecisionOf<"tag">>;
  accepted: string[];
  rejected: string[];
  /** The tags, as typed, that were taken off. */
  removed: string[];
}

/** What was decided about each API's tags, by its IRI. Reads REPLAY_GRAPHS. */
export async function readTagVerdicts(graphs: Graphs, options?: ReplayOptions): Promise<Map<string, TagVerdicts>> {
  const found = new Map<string, TagVerdicts>();
  if (!graphs.has("decisions:tag")) return found;
  const { tags, editor } = await readReplay(graphs, options);
  const ofTag = new Map(editor.standing.flatMap(({ iri, tags: own }) => own.map((tag) => [tag, iri])));
  for (const api of await readApis(graphs)) {
    const { removed, verdicts } = tags.get(api.iri) ?? {};
    if (!removed || !verdicts) continue;
    const kept = new Set(api.tags.map((tag) => !removed.has(tag) && ofTag.get(tag)));
    const byConcept = new Map<string, DecisionOf<"tag">>();
    for (const [ruled, decision] of verdicts) {
      const concept = editor.find({ ...decision.concept, iri: ruled });
      const iri = concept?.iri ?? ruled;
      if (decision.verdict === "accept" ? !concept || concept.dropped : kept.has(iri)) continue;
      byConcept.set(iri, decision);
      if (decision.verdict === "accept") kept.add(iri);
    }
    const ruled = (wanted: string) => [...byConcept].flatMap(([iri, { verdict }]) => (verdict === wanted ? iri : []));
    const gone = unique(api.tags).filter((tag) => removed.has(tag));
    found.set(api.iri, { byConcept, accepted: ruled("accept"), rejected: ruled("reject"), removed: gone });
  }
  return found;
}
