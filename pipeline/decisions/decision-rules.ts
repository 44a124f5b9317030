import { TagloomError } from "../errors.js";
import type { Hierarchy } from "../taxonomy/hierarchy.js";
import { labelKey } from "../text/label-key.js";
import { isTranslation } from "./annotations.js";
import { conceptsOf, type LoggedRuling, type Reference } from "./decision.js";
import { isListed, labelOf } from "./edited-concept.js";
import type { Replay } from "./replay.js";
import { sentenceOf } from "./sentences.js";

const refusal = (message: string): TagloomError => new TagloomError("usage", message);

type LabelRuling = Extract<LoggedRuling, { type: "label" }>;

function checkMerge(concept: Reference, into: Reference, replay: Replay, inPlace?: boolean): void {
  const [from, to] = [replay.iriOf(concept), replay.iriOf(into)];
  const { hierarchy } = replay.ledger;
  const isTwoAbove = (low: string, high: string) =>
    hierarchy.parents(low).some((between) => between !== high && hierarchy.wouldCycle(high, between));
  if ((isTwoAbove(from, to) && !inPlace) || isTwoAbove(to, from)) {
    throw refusal(
      `Other concepts lie between "${concept.label}" and "${into.label}", so merging them would make a cycle.`,
    );
  }
}

function checkLabel(
  { concept: name, label, verdict, preferred, language }: LabelRuling,
  replay: Replay,
  closed: boolean,
): void {
  const { editor } = replay;
  const concept = editor.find(name);
  if (concept && isTranslation(concept, language)) return;
  const key = labelKey(label);
  if (verdict === "reject") {
    if (!concept?.labels.every(({ text }) => labelKey(text) === key)) return;
    throw refusal(`"${label}" is the only spelling of its concept, so there is nothing to split.`);
  }
  const rival = editor
    .labelled(label)
    .find((other) => other !== concept && isListed(other, closed) && editor.goesBy(other, label));
  if (rival && (preferred || rival.origin === "ontology")) {
    const clash =
      labelKey(labelOf(rival)) === key
        ? `Another concept is named "${labelOf(rival)}"`
        : `"${label}" is a tag of "${labelOf(rival)}"`;
    throw refusal(`${clash}. Merge the two, or choose another label.`);
  }
  // The concept of that name goes with its label.
  if (rival) checkMerge({ iri: rival.iri, label }, name, replay);
}

/** Refuses a ruling that makes no sense after the decisions so far, or that an agent may not make. */
export function checkRuling(ruling: LoggedRuling, replay: Replay, closedVocabulary: boolean): void {
  const overridden = ruling.agent && replay.personalClaims.overriddenBy(ruling);
  if (overridden) throw refusal(`An agent cannot override what a person decided: ${sentenceOf(overridden)}`);
  if (ruling.type === "label") checkLabel(ruling, replay, closedVocabulary);
  if (ruling.verdict === "reject") return;
  if (ruling.type === "definition" && !ruling.text) throw refusal("A definition needs a text.");
  const [first, second] = conceptsOf(ruling);
  if (!second) return;
  const [one, other] = [replay.iriOf(first), replay.iriOf(second)];
  if (one === other) {
    throw refusal(
      `Both names mean "${first.label}"${ruling.type === "is-a" ? ", which cannot be its own parent" : " already"}.`,
    );
  }
  if (ruling.type === "related" && replay.ledger.areInLine(one, other)) {
    throw refusal(
      `One of "${first.label}" and "${second.label}" is under the other, so SKOS does not let them be related.`,
    );
  }
}

/** Refuses a ruling that closes a cycle with the curated and decided edges. Machine edges never stand in the way. */
export function checkCycles(ruling: LoggedRuling, replay: Replay): void {
  if (ruling.verdict === "reject") return;
  if (ruling.type === "same") checkMerge(ruling.concept, ruling.into, replay, ruling.inPlace);
  if (ruling.type !== "is-a") return;
  const { child, parent } = ruling;
  if (replay.ledger.hierarchy.wouldCycle(replay.iriOf(child), replay.iriOf(parent))) {
    throw refusal(`"${parent.label}" is under "${child.label}", so this would make a cycle.`);
  }
}

/** What else a ruling that has been applied does. `shown` is the tree before it. */
export function warningsOf(ruling: LoggedRuling, replay: Replay, shown: Pick<Hierarchy, "wouldCycle">): string[] {
  if (ruling.type !== "is-a" || ruling.verdict === "reject") return [];
  const { child, parent } = ruling;
  return shown.wouldCycle(replay.iriOf(child), replay.iriOf(parent))
    ? [`"${parent.label}" was under "${child.label}", so this turns the branch over.`]
    : [];
}

/** What the rejections among rulings that have all been applied have failed to do. */
export function rejectionWarnings(rulings: readonly LoggedRuling[], replay: Replay): string[] {
  const { hierarchy } = replay.ledger;
  const pairs = rulings.flatMap((ruling) => {
    if (ruling.type !== "is-a" || ruling.verdict === "accept") return [];
    const [child, parent] = [replay.iriOf(ruling.child), replay.iriOf(ruling.parent)];
    return hierarchy.edge(child, parent) ? [] : { child, parent, ruling };
  });
  return hierarchy
    .impliedAmong(pairs)
    .map(
      ({ ruling: { child, parent } }) =>
        `"${child.label}" is still under "${parent.label}" through other edges. Reject one of those to part them.`,
    );
}
