import { compareText, groupBy } from "../collections.js";
import type { LinkTarget, NameMatch } from "./link.js";
import type { NameKind } from "./names.js";
import { type LinkQuestion, type LinkSignals, type TargetStanding, type Weighed, weigh } from "./signals.js";
import { splitTitle } from "./titles.js";

export interface ScoredTarget {
  candidate: LinkTarget;
  signals: LinkSignals;
  score: number;
  reason: string;
}

/** These names are for when the label itself leads to no sense with log-odds above SETTLED. */
const FALLBACKS = new Set<NameKind>(["part", "alias", "reworded"]);
const SETTLED = 2;

const firstOfEach = (ways: Weighed[], keyOf: (way: Weighed) => string): Weighed[] =>
  [...groupBy(ways, keyOf).values()].map(([first]) => first);

/**
 * The senses that a concept's names can have, best first. The scores are a softmax over them and "none of these",
 * so a close rival lowers one as much as weak evidence does.
 */
export function rankSenses(
  question: LinkQuestion,
  matches: ReadonlyMap<string, NameMatch[]>,
  standingOf: (candidate: LinkTarget) => TargetStanding,
): ScoredTarget[] {
  const all = question.names.flatMap((name) => {
    const found = matches.get(name.key) ?? [];
    const isTitle = found.some(({ route, name }) => route === "title" && !splitTitle(name).qualifier);
    return found.flatMap((match) => {
      const { signals, expected } = standingOf(match.candidate);
      const outranked = Number(isTitle && match.route === "alias");
      return weigh(question, name, match, { signals: { ...signals, "alias-beside-title": outranked }, expected }) ?? [];
    });
  });
  if (all.length === 0) return [];
  const isSettled = all.some(({ kind, weight }) => kind === "label" && weight > SETTLED);
  const ways = all.filter(({ kind }) => !isSettled || !FALLBACKS.has(kind));
  ways.sort((a, b) => b.weight - a.weight || compareText(a.candidate.iri, b.candidate.iri));
  const byResource = firstOfEach(ways, ({ candidate }) => candidate.iri);
  const senses = firstOfEach(byResource, ({ meaning }) => meaning);
  const total = senses.reduce((sum, { weight }) => sum + Math.exp(weight), 1);
  return senses.map(({ candidate, signals, weight, reason }) => ({
    candidate,
    signals,
    score: Math.exp(weight) / total,
    reason,
  }));
}
