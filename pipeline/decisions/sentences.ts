import { type LoggedRuling, partiesOf } from "./decision.js";

const IS_A_PHRASES = { "kind-of": "is a kind of", "instance-of": "is an instance of", broader: "belongs under" };

/** What was said of a ruling's subject: the other concept, a label, a definition or a link's target. */
export function objectOf(ruling: LoggedRuling): string {
  if (ruling.type === "label") return ruling.label;
  if (ruling.type === "definition") return ruling.text ?? "";
  return ruling.type === "link" ? ruling.target : (partiesOf(ruling)[1]?.label ?? "");
}

/** The ruling's claim, and what accepting and rejecting it do. */
function wordingsOf(ruling: LoggedRuling): [claim: string, accepted: string, rejected: string] {
  const [{ label: a, invented }, b] = [partiesOf(ruling)[0], objectOf(ruling)];
  const language = "language" in ruling && ruling.language ? ` (${ruling.language})` : "";
  switch (ruling.type) {
    case "is-a": {
      if (ruling.move) return [`${a} moves under ${b}`, `Moved ${a} under ${b}`, `Moved ${a} from ${b} to the top`];
      const claim = `${a} ${IS_A_PHRASES[ruling.kind ?? "broader"]} ${b}`;
      return [claim, `Accepted that ${claim}`, `Decided that ${a} does not belong under ${b}`];
    }
    case "same":
      return [`${a} is the same as ${b}`, `Merged ${a} into ${b}`, `Kept ${a} and ${b} apart`];
    case "concept":
      return [`${a} is a concept`, `Added ${a}`, invented ? `Left ${a} out of the taxonomy` : `Dropped ${a}`];
    case "label": {
      const rejected = `Took the label ${b}${language} off ${a}`;
      if (ruling.preferred && !language) return [`${a} is renamed ${b}`, `Renamed ${a} to ${b}`, rejected];
      return [`${a} is also called ${b}`, `Gave ${a} the label ${b}${language}`, rejected];
    }
    case "definition":
      return [`${a} is defined as ${b}`, `Defined ${a}${language}`, `Removed the definition of ${a}${language}`];
    case "related":
      return [`${a} is related to ${b}`, `Related ${a} and ${b}`, `Decided that ${a} and ${b} are not related`];
    case "tag":
      return [`${a} is tagged ${b}`, `Tagged ${a} with ${b}`, `Decided that ${a} is not tagged ${b}`];
    case "link":
      return [`${a} links to ${b}`, `Linked ${a} to ${b}`, `Decided that ${a} does not link to ${b}`];
  }
}

/** What was ruled on, such as "Hotels is a kind of Travel". */
export const summaryOf = (ruling: LoggedRuling): string => wordingsOf(ruling)[0].trim();

/** What the ruling did, such as "Dropped Telephony." */
export const sentenceOf = (ruling: LoggedRuling): string =>
  `${wordingsOf(ruling)[ruling.verdict === "accept" ? 1 : 2]}.`;
