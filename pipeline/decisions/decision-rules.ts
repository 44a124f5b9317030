import { TagloomError } from "../errors.js";
import { labelKey } from "../text/label-key.js";
import { isListed, labelOf } from "./concept-edits.js";
import type { Decision, DecisionOf, Reference } from "./decision.js";
import type { Replay } from "./replay.js";

const refusal = (message: string): TagloomError => new TagloomError("usage", message);

function checkEdge({ child, parent }: DecisionOf<"is-a">, replay: Replay): void {
  const [below, above] = [replay.iriOf(child), replay.iriOf(parent)];
  if (below === above) throw refusal(`Both names mean "${child.label}", which cannot be its own parent.`);
  if (replay.ledger.hierarchy.wouldCycle(below, above)) {
    throw refusal(`"${parent.label}" is under "${child.label}", so this would make a cycle.`);
  }
}

function checkMerge(concept: Reference, into: Reference, replay: Replay): void {
  const [from, to] = [replay.iriOf(concept), replay.iriOf(into)];
  if (from === to) throw refusal(`Both names mean "${into.label}" already.`);
  const { hierarchy } = replay.ledger;
  const isTwoAbove = (low: string, high: string) =>
    hierarchy.parents(low).some((between) => between !== high && hierarchy.wouldCycle(high, between));
  if (isTwoAbove(from, to) || isTwoAbove(to, from)) {
    throw refusal(
      `Other concepts lie between "${concept.label}" and "${into.label}", so merging them would make a cycle.`,
    );
  }
}

function checkLabel(
  { concept: name, label, verdict, preferred }: DecisionOf<"label">,
  replay: Replay,
  closed: boolean,
): void {
  const concept = replay.editor.find(name);
  const key = labelKey(label);
  if (verdict === "reject") {
    if (!concept?.labels.every(({ text }) => labelKey(text) === key)) return;
    throw refusal(`"${label}" is the only spelling of its concept, so there is nothing to split.`);
  }
  const rival = replay.editor
    .labelled(label)
    .find((other) => other !== concept && isListed(other, closed) && labelKey(labelOf(other)) === key);
  if (rival && (preferred || rival.origin === "ontology")) {
    throw refusal(`Another concept is named "${labelOf(rival)}". Merge the two, or choose another label.`);
  }
  // The concept of that name goes with its label.
  if (rival) checkMerge({ iri: rival.iri, label }, name, replay);
}

/**
 * Applies a new decision if it can stand beside the curated and decided edges, and gives a warning for any catch.
 * Machine edges never stand in a person's way.
 */
export function admit(decision: Decision, replay: Replay, closedVocabulary: boolean): string[] {
  const accepted = decision.verdict === "accept";
  if (decision.type === "is-a" && accepted) checkEdge(decision, replay);
  if (decision.type === "same" && accepted) checkMerge(decision.concept, decision.into, replay);
  if (decision.type === "label") checkLabel(decision, replay, closedVocabulary);
  replay.apply(decision);
  if (decision.type !== "is-a" || accepted) return [];
  const { child, parent } = decision;
  return replay.ledger.hierarchy.implies(replay.iriOf(child), replay.iriOf(parent))
    ? [`"${child.label}" is still under "${parent.label}" through other edges. Reject one of those to part them.`]
    : [];
}
