import { labelKey } from "../text/label-key.js";
import { conceptsOf, type Decision, type LoggedRuling } from "./decision.js";
import type { Replay } from "./replay.js";

/** The questions that a ruling answers. Two rulings that share one may contradict each other. */
function questionsOf(ruling: LoggedRuling, replay: Replay): string[] {
  const [concept, other] = conceptsOf(ruling).map((name) => replay.iriOf(name));
  const pair = [concept, other].sort().join(" ");
  switch (ruling.type) {
    case "is-a":
    case "related":
      return [`between ${pair}`];
    case "same":
      return [`between ${pair}`, `label ${other} ${labelKey(ruling.concept.label)}`];
    case "concept":
      return [`exists ${concept}`];
    case "label":
      return [
        `label ${concept} ${labelKey(ruling.label)}`,
        ...(ruling.preferred ? [`name ${concept} ${ruling.language?.toLowerCase()}`] : []),
      ];
    case "definition":
      return [`definition ${concept} ${ruling.language?.toLowerCase()}`];
    case "tag":
      return [`tag ${replay.apiOf(ruling.api)} ${concept}`];
    case "link":
      return [`link ${concept} ${ruling.target}`];
  }
}

/** What some decisions have settled: a person's, against an agent, or the newer ones, against a stale outline. */
export class Claims {
  readonly #settled = new Map<string, Decision>();

  #read = 0;

  constructor(
    private readonly replay: Replay,
    private readonly counts: (decision: Decision) => boolean,
  ) {}

  /** A decision that the ruling would undo or replace. */
  overriddenBy(ruling: LoggedRuling): Decision | undefined {
    for (const decision of this.replay.decisions.slice(this.#read).filter(this.counts)) {
      for (const claim of this.#claimsOf(decision)) this.#settled.set(claim, decision);
    }
    this.#read = this.replay.decisions.length;
    if (this.#settled.size === 0) return undefined;
    return this.#threatsOf(ruling)
      .map((threat) => this.#settled.get(threat))
      .find(Boolean);
  }

  #claimsOf(decision: Decision): string[] {
    const concepts = conceptsOf(decision).map((name) => this.replay.iriOf(name));
    const accepted = decision.verdict === "accept";
    const claims = questionsOf(decision, this.replay);
    if (decision.type === "concept" && !accepted) return [...claims, `dropped ${concepts[0]}`];
    if (decision.type === "is-a") {
      if (accepted || decision.move) claims.push(`placed ${concepts[0]}`);
      if (decision.move) claims.push(`pinned ${concepts[0]}`);
      if (!accepted) claims.push(`refused ${concepts.join(" ")}`);
    }
    if (decision.type === "label" && !accepted) {
      claims.push(...this.replay.editor.labelled(decision.label).map(({ iri }) => `distinct ${iri}`));
    }
    if (!accepted) return claims;
    // A tag follows its concept through a merge.
    return [
      ...claims,
      ...concepts.flatMap((iri) => [`exists ${iri}`, ...(decision.type === "tag" ? [] : [`distinct ${iri}`])]),
    ];
  }

  #threatsOf(ruling: LoggedRuling): string[] {
    const { replay } = this;
    const concepts = conceptsOf(ruling).map((name) => replay.iriOf(name));
    const [concept, other] = concepts;
    const threats = questionsOf(ruling, replay);
    if (ruling.type === "is-a" && ruling.move) threats.push(`placed ${concept}`);
    if (ruling.verdict === "reject") return threats;
    threats.push(...concepts.map((iri) => `dropped ${iri}`));
    if (ruling.type === "same") threats.push(`distinct ${concept}`, `placed ${concept}`);
    if (ruling.type === "label") {
      const holders = replay.editor.labelled(ruling.label).filter(({ iri }) => iri !== concept);
      threats.push(...holders.flatMap(({ iri }) => [`distinct ${iri}`, `dropped ${iri}`]));
    }
    if (ruling.type !== "is-a") return threats;
    const above = [other, ...replay.ledger.hierarchy.ancestors(other)];
    return [...threats, `pinned ${concept}`, ...above.map((iri) => `refused ${concept} ${iri}`)];
  }
}
