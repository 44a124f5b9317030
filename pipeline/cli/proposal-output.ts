import type { Proposal } from "../actions/proposals.js";
import { labelSpans } from "../text/label-spans.js";
import type { LearnerName } from "../trained/learning.js";
import { amount, text } from "./options.js";

export const PROPOSAL_OPTIONS = {
  learner: {
    type: "string",
    coerce: (name: string) => name as LearnerName,
    requiresArg: true,
    describe: "logistic (the default), or the ST-OL paper's pol",
  },
  threshold: amount("Only proposals above this probability (default 0.3; pol 0.5)"),
  concept: text("Only proposals about this concept"),
  "machine-made": { type: "boolean", describe: "The taxonomy's unreviewed edges instead, least sure first" },
} as const;

const RELATIONS = { "kind-of": "is a kind of", "instance-of": "is an instance of", broader: "belongs under" };
const INDENT = "      ";
const QUOTE_LENGTH = 220;
/** Signals that move the odds by less than a fifth are not worth reading. */
const LEAST_LOG_ODDS = 0.2;

function claimOf({ type, child, parent, childIri, kind = "broader" }: Proposal): string {
  const subject = childIri ? child : `${child} (new)`;
  if (type === "concept") return `${subject} is a concept`;
  return `${subject} ${type === "same" ? "is the same as" : RELATIONS[kind]} ${parent}`;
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
  const details = [
    ...proposal.evidence
      .slice(0, quotes)
      .map(({ quote, title, document }) => `“${excerpt(quote, proposal)}” (${title ?? document})`),
    ...(proposal.type === "is-a"
      ? [...reasons("For", 1, 3), ...reasons("Against", -1, 1)]
      : proposal.signals.map(({ meaning }) => `For: ${meaning}`)),
  ];
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  return [
    `${proposal.probability.toFixed(2)}  ${oneLine(claimOf(proposal))}`,
    ...details.flatMap((detail) => wrapped(oneLine(detail))).map((line) => INDENT + line),
  ];
}
