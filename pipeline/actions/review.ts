import type { Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { readReplay, readTagVerdicts } from "../graphs/replay.js";
import type { Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { type DecideOptions, type DecideReport, decideIn } from "./decide.js";

/** A tagging is one concept on one API. */
export interface ReviewProgress {
  taggings: number;
  /** Those whose concept a person or an imported ontology has placed, and those that a person gave. */
  reviewed: number;
}

/** How much of the catalogue is reviewed. An agent's decisions do not count. */
export async function reviewProgress(project: Readable): Promise<ReviewProgress> {
  const graphs = await project.read();
  const byPeople = { reviewedOnly: (await readReplay(graphs)).decisions.some(({ agent }) => agent) };
  const [apis, { given }, verdicts] = await Promise.all([
    readTaggedApis(graphs),
    readReplay(graphs, byPeople),
    readTagVerdicts(graphs, byPeople),
  ]);
  const placed = new Set([...given.edges.map(({ child }) => child), ...given.pinned]);
  // The top concepts of an ontology are where its authors want them.
  for (const { parent, origin } of given.edges) if (origin === "ontology") placed.add(parent);
  const progress = { taggings: 0, reviewed: 0 };
  for (const { iri, concepts } of apis) {
    const accepted = verdicts.get(iri)?.accepted;
    progress.taggings += concepts.length;
    for (const concept of concepts) if (placed.has(concept) || accepted?.includes(concept)) progress.reviewed++;
  }
  return progress;
}

/**
 * Answers a proposal, given by its ruling, with another parent. The proposed parent is rejected, unless the named one
 * lies under it. A label that names no concept makes one.
 */
export function placeElsewhere(
  project: Project,
  proposed: Ruling,
  parent: string,
  options?: DecideOptions,
): Promise<DecideReport> {
  return project.change(async (draft) => {
    if (proposed.type !== "is-a" && proposed.type !== "same" && proposed.type !== "concept")
      throw new TagloomError("usage", `A proposed ${proposed.type} cannot be given another parent.`);
    const [concepts, hierarchy] = await Promise.all([readConcepts(draft.graphs), readHierarchy(draft.graphs)]);
    const named = concepts.find(parent)?.iri ?? parent;
    const { passage } = proposed;
    const [child, kind] = proposed.type === "is-a" ? [proposed.child, proposed.kind] : [proposed.concept];
    const above = proposed.type === "is-a" ? concepts.find(proposed.parent)?.iri : undefined;
    const stillHolds = proposed.type === "concept" || (above && (named === above || hierarchy.implies(named, above)));
    const refusal: Ruling[] = stillHolds ? [] : [{ ...proposed, verdict: "reject" }];
    return decideIn(
      draft,
      [...refusal, { type: "is-a", verdict: "accept", child, parent: named, kind, passage }],
      options,
    );
  });
}
