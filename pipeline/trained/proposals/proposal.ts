import type { IsAKind, Ruling } from "../../decisions/decision.js";
import type { Contribution } from "../../learner/learner.js";
import type { Pair } from "../../learner/ontology.js";
import type { SupportingQuote } from "../../learner/passages.js";

export interface Proposal {
  /** The same for the same question, in any round. */
  id: string;
  /** The child belongs under the parent, is another name for it, or is a tag that should become a concept. */
  type: "is-a" | "same" | "concept";
  child: string;
  /** Empty when the type is "concept". */
  parent: string;
  /** Left out while the child is no concept. */
  childIri?: string;
  parentIri?: string;
  kind?: IsAKind;
  probability: number;
  evidence: SupportingQuote[];
  /** The strongest first. */
  signals: Contribution[];
  /** What accepting it records. */
  ruling: Ruling;
}

/** A proposal whose quotes and signals are looked up only if it is shown. */
export interface LazyProposal extends Omit<Proposal, "evidence" | "signals"> {
  /** The edge, if it is one. */
  pair?: Pair;
  /** What a decision on it would add, from 0 to 1. */
  gain: number;
  explain(): Promise<Pick<Proposal, "evidence" | "signals">>;
}

export const QUOTES_SHOWN = 3;

/** The first few passages, each sentence once. */
export function uniqueQuotes(passages: SupportingQuote[]): SupportingQuote[] {
  const isFirst = ({ quote }: SupportingQuote, place: number) =>
    passages.findIndex((one) => one.quote === quote) === place;
  return passages.filter(isFirst).slice(0, QUOTES_SHOWN);
}
