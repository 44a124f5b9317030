import { type Decision, partiesOf, type Verdict } from "../decisions/decision.js";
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
  time: string;
  reviewer?: string;
  /** Its concept or API is in no source now. It applies again if that returns. */
  orphaned?: boolean;
}

const IS_A_PHRASES = { "kind-of": "is a kind of", "instance-of": "is an instance of", broader: "belongs under" };

function phraseOf(decision: Decision): string {
  switch (decision.type) {
    case "is-a":
      return decision.move ? "moves under" : IS_A_PHRASES[decision.kind ?? "broader"];
    case "same":
      return "is the same as";
    case "concept":
      return "is a concept";
    case "label":
      return decision.preferred ? "is renamed" : "is also called";
    case "tag":
      return "is tagged";
    case "link":
      return "links to";
  }
}

export function rowOf(decision: Decision): DecisionRow {
  const { id, batch, type, verdict, time, reviewer } = decision;
  const [subject, object] = partiesOf(decision);
  const parent =
    object?.label ?? (decision.type === "label" ? decision.label : decision.type === "link" ? decision.target : "");
  const kind = decision.type === "is-a" ? decision.kind : decision.type === "link" ? decision.relation : undefined;
  const summary = `${subject.label} ${phraseOf(decision)} ${parent}`.trim();
  return { id, batch, type, child: subject.label, parent, verdict, kind, summary, time, reviewer };
}

/** The decisions that stand, oldest first. */
export async function decisions(project: Readable): Promise<DecisionRow[]> {
  const graphs = await project.read();
  if (!graphs.has("decisions")) return [];
  const { decisions: standing, orphans } = await readReplay(graphs);
  return standing.map((decision) => ({ ...rowOf(decision), ...(orphans.has(decision) && { orphaned: true }) }));
}
