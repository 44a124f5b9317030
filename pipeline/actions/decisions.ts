import { type Decision, partiesOf, type Verdict } from "../decisions/decision.js";
import { objectOf, sentenceOf, summaryOf } from "../decisions/sentences.js";
import { readDecisions } from "../graphs/decisions.js";
import { readReplay } from "../graphs/replay.js";
import type { Readable } from "../store/graphs.js";

/** A decision in words. Whatever its type, `child` is what it is about and `parent` is what was said of it. */
export interface DecisionRow {
  id: string;
  batch: string;
  type: Decision["type"];
  child: string;
  parent: string;
  verdict: Verdict;
  /** The kind of is-a, or the relation of a link. */
  kind?: string;
  /** The whole decision as a phrase, such as "Hotels is a kind of Travel". */
  summary: string;
  /** What it did, such as "Merged Inns into Hotels." */
  sentence: string;
  time: string;
  reviewer?: string;
  /** An agent made it, and `reviewer` is the agent's name. */
  agent?: boolean;
  /** Its concept or API is in no source now. It applies again if that returns. */
  orphaned?: boolean;
}

export function rowOf(decision: Decision): DecisionRow {
  const { id, batch, type, verdict, time, reviewer, agent } = decision;
  const [child, parent] = [partiesOf(decision)[0].label, objectOf(decision)];
  const kind = decision.type === "is-a" ? decision.kind : decision.type === "link" ? decision.relation : undefined;
  const words = { summary: summaryOf(decision), sentence: sentenceOf(decision) };
  return { id, batch, type, child, parent, verdict, kind, ...words, time, reviewer, agent };
}

/** The decisions that stand, oldest first; with `agents`, only those that agents made. */
export async function decisions(project: Readable, { agents }: { agents?: boolean } = {}): Promise<DecisionRow[]> {
  const graphs = await project.read();
  if (!graphs.has("decisions")) return [];
  const orphans = new Set([...(await readReplay(graphs)).orphans].map(({ id }) => id));
  return (await readDecisions(graphs))
    .filter(({ agent }) => agent || !agents)
    .map((decision) => ({ ...rowOf(decision), ...(orphans.has(decision.id) && { orphaned: true }) }));
}
