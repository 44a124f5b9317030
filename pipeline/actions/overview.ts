import { readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readDecisions } from "../graphs/decisions.js";
import { readHierarchy } from "../graphs/edges.js";
import { REPLAY_GRAPHS } from "../graphs/replay.js";
import type { Readable } from "../store/graphs.js";
import { type DecisionRow, decisions } from "./decisions.js";

export interface Overview {
  apis: number;
  untaggedApis: number;
  /** Distinct tags, as typed. */
  tags: number;
  concepts: number;
  edges: number;
  decisions: number;
  /** Decisions whose concept or API is in no source now. They apply again if it returns. */
  orphanedDecisions: DecisionRow[];
}

/** A project's size in figures. */
export async function overview(project: Readable): Promise<Overview> {
  const inputs = { reads: [...REPLAY_GRAPHS, "concepts", "themes", "assertions"], persist: true };
  return (await project.read()).remember("overview", inputs, async (graphs) => {
    const apis = await readTaggedApis(graphs);
    return {
      apis: apis.length,
      untaggedApis: apis.filter(({ tags, concepts }) => tags.length + concepts.length === 0).length,
      tags: new Set(apis.flatMap(({ tags }) => tags)).size,
      concepts: (await readConcepts(graphs)).all.length,
      edges: (await readHierarchy(graphs)).edges.length,
      decisions: (await readDecisions(graphs)).length,
      orphanedDecisions: (await decisions(graphs)).filter(({ orphaned }) => orphaned),
    };
  });
}
