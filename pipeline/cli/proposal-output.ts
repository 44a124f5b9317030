import type { Proposal } from "../actions/proposals.js";
import type { ReviewProgress } from "../actions/review.js";
import { count, shareOf } from "../text/count.js";
import { labelSpans } from "../text/label-spans.js";
import type { LearnerName } from "../trained/learning.js";
import { amount, list, text } from "./options.js";

export const PROPOSAL_OPTIONS = {
  learner: {
    type: "string",
    coerce: (name: string) => name as LearnerName,
    requiresArg: true,
    describe: "logistic (the default), or the ST-OL paper's pol",
  },
  threshold: amount("Only proposals above this probability (default 0.3; pol 0.5)"),
  concept: text("Only proposals about this concept"),
  "machine-made": { type: "boolean", describe: "Only the taxonomy's unreviewed edges, least sure first" },
} as const;

export const TYPE_OPTION = {
  type: {
    ...list("Only these types: is-a, same, concept, link, tag"),
    coerce: (types: string[]) => types.flatMap((type) => type.split(",")) as Proposal["type"][],
  },
};

const RELATIONS = { "kind-of": "is a kind of", "instance-of": "is an instance of", broader: "belongs under" };
const INDENT = "      ";
const QUOTE_LENGTH = 220;
/** Signals that move the odds by less than a fifth are not worth reading. */
const LEAST_LOG_ODDS = 0.2;

function claimOf({ type, child, parent, childIri, kind = "broader", standing }: Proposal): string {
  const subject = childIri || standing ? child : `${child} (new)`;
  const others = { same: "is the same as", concept: "is a concept", link: "links to", tag: "should be tagged" };
  return `${subject} ${type === "is-a" ? RELATIONS[kind] : others[type]} ${parent}`.trimEnd();
}

export function describeProgress({ taggings, reviewed }: ReviewProgress): string[] {
  return taggings ? [`Reviewed: ${shareOf(reviewed, taggings, "tagging")}.`] : [];
}

/** A long quote is cut to the part around the child, or else the parent. */
function excerpt(quote: string, { child, parent }: Proposal): string {
  const place = [child, parent].flatMap((label) => labelSpans([label])(quote))[0]?.start ?? 0;
  const start = Math.max(0, Math.min(place - QUOTE_LENGTH / 2, quote.length - QUOTE_LENGTH));
  const part = quote.slice(start, start + QUOTE_LENGTH);
  return `${start > 0 ? "…" : ""}${part}${start + QUOTE_LENGTH < quote.length ? "…" : ""}`;
}

/** Breaks a line between words to fit the terminal. Piped output is never broken. */
function wrapped(line: string): string[] {
  const width = process.stdout.isTTY ? process.stdout.columns - INDENT.length : 0;
  return (width >= 20 && line.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "gu"))) || [line];
}

export function describeProposal(proposal: Proposal, quotes: number): string[] {
  const reasons = (heading: string, sign: number, most: number): string[] => {
    const strong = proposal.signals.filter(({ logOdds }) => sign * logOdds >= LEAST_LOG_ODDS).slice(0, most);
    return strong.length ? [`${heading}: ${strong.map(({ meaning }) => meaning).join("; ")}`] : [];
  };
  const { remark, apis, concepts, alternatives } = proposal;
  const affected = [
    ...(apis && proposal.type !== "tag" ? [count(apis, "API")] : []),
    ...(concepts > 1 ? [count(concepts, "concept")] : []),
  ];
  const others = alternatives.map(({ parent }, at) => `[${at + 1}] ${parent}`);
  const details = [
    affected.length > 0 ? `${remark}; bears on ${affected.join(" and ")}` : remark,
    ...proposal.evidence
      .slice(0, quotes)
      .map(({ quote, title, document }) => `“${excerpt(quote, proposal)}” (${title ?? document})`),
    ...(proposal.type === "is-a"
      ? [...reasons("For", 1, 3), ...reasons("Against", -1, 1)]
      : proposal.signals.map(({ meaning }) => `For: ${meaning}`)),
    ...(others.length > 0 ? [`Or under: ${others.join("  ")}`] : []),
  ];
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  return [
    `${proposal.probability.toFixed(2)}  ${oneLine(claimOf(proposal))}`,
    ...details.flatMap((detail) => wrapped(oneLine(detail))).map((line) => INDENT + line),
  ];
}
