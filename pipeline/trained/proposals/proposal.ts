import type { IsAKind, Ruling } from "../../decisions/decision.js";
import type { Contribution } from "../../learner/learner.js";
import type { SupportingQuote } from "../../learner/passages.js";

export const PROPOSAL_TYPES = ["is-a", "same", "concept", "link", "tag"] as const;

/** A question for a reviewer. */
export interface Proposal {
  /** The same for the same question, in any round. */
  id: string;
  /**
   * The child belongs under the parent, is another name for it, is a tag that should become a concept, matches a term of
   * another vocabulary, or is an API that should have the parent as a tag.
   */
  type: (typeof PROPOSAL_TYPES)[number];
  child: string;
  /** Empty when the type is "concept". */
  parent: string;
  /** Left out while the child is no concept. */
  childIri?: string;
  parentIri?: string;
  kind?: IsAKind;
  probability: number;
  /** What the machine has made of it, which is in effect until it is rejected. */
  standing?: "edge" | "grouping" | "merge" | "link";
  /** What sort of question it is, in a few words. */
  remark: string;
  /** What a decision is expected to put right. The queue is in its order. */
  gain: number;
  /** How many APIs and concepts a decision bears on. */
  apis: number;
  concepts: number;
  /** The next best parents, for when this one is rejected. */
  alternatives: { parent: string; parentIri: string; probability?: number; ruling: Ruling }[];
  evidence: SupportingQuote[];
  /** The strongest first. */
  signals: Contribution[];
  /** What accepting it records. */
  ruling: Ruling;
}

type Details = "apis" | "concepts" | "alternatives" | "evidence" | "signals";

/** A proposal whose details are looked up only if it is shown. */
export interface LazyProposal extends Omit<Proposal, Details> {
  /** It is an is-a pair that the taxonomy lacks, and its probability is that of is-a and not of a grouping. */
  isOpen?: boolean;
  explain(): Promise<Partial<Pick<Proposal, Details | "kind">>>;
}

/** Whether a proposal with these ends and this probability is asked for. */
export type IsWanted = (child: string | undefined, parent: string | undefined, probability: number) => boolean;

/** Adds the details. The ruling keeps the first quote as the passage that the decision rests on. */
export async function explained({ explain, isOpen: _isOpen, ruling, ...proposal }: LazyProposal): Promise<Proposal> {
  const {
    evidence = [],
    signals = [],
    apis = 0,
    concepts = 1,
    alternatives = [],
    kind = proposal.kind,
  } = await explain();
  const [passage] = evidence.map(({ document, quote, start }) => ({ document, quote, start }));
  const cited = ruling.type === "link" || ruling.type === "tag" ? ruling : { ...ruling, passage };
  return {
    ...proposal,
    kind,
    apis,
    concepts,
    alternatives,
    evidence,
    signals: signals.toSorted((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds)),
    ruling: cited.type === "is-a" ? { ...cited, kind } : cited,
  };
}

export const QUOTES_SHOWN = 3;

/** The first few passages, each sentence once. */
export function uniqueQuotes(passages: SupportingQuote[]): SupportingQuote[] {
  const isFirst = ({ quote }: SupportingQuote, place: number) =>
    passages.findIndex((one) => one.quote === quote) === place;
  return passages.filter(isFirst).slice(0, QUOTES_SHOWN);
}
