import type { IsAKind } from "../decisions/decision.js";
import { KIND } from "./evidence/links.js";
import { type Quote, quoteAt } from "./evidence/quotes.js";
import type { Round, TextRound } from "./learner.js";
import type { Pair } from "./ontology.js";

export interface SupportingQuote extends Quote {
  /**
   * The sentence puts the child under the parent ("stated") or under a concept below it ("stated-below"), lists it with
   * such a concept ("listed"), has one of the two and describes an API with the tags ("tagged"),
   * only has the term ("mention"), or is what an API or a link's target says of itself ("description").
   */
  reason: "stated" | "stated-below" | "listed" | "tagged" | "mention" | "description";
}

const STRENGTH = { stated: 4, "stated-below": 2, listed: 0 };

/** The sentences that speak for a pair, the most direct first. */
export function supportingPassages(
  { child, parent }: Pair,
  { evidence, nodes, below }: TextRound,
  most: number,
): SupportingQuote[] {
  const { starts, columns, kinds, values, quotes } = evidence.links;
  const found: { quote: number; reason: keyof typeof STRENGTH; strength: number }[] = [];
  for (const term of nodes.termsOf(child)) {
    for (let link = starts[term]; link < starts[term + 1]; link++) {
      if (!nodes.isConcept(columns[link])) continue;
      const other = nodes.nodeOf(columns[link]);
      const isBelow = other !== child && below(parent).has(other);
      const isAbove = kinds[link] === KIND.above;
      const reason = isAbove && other === parent ? "stated" : isAbove ? "stated-below" : "listed";
      if (reason === "stated" || (isBelow && (isAbove || kinds[link] === KIND.coordinated))) {
        found.push({ quote: quotes[link], reason, strength: STRENGTH[reason] + values[link] });
      }
    }
  }
  const best = new Map<number, SupportingQuote["reason"]>();
  for (const { quote, reason } of found.sort((a, b) => b.strength - a.strength || a.quote - b.quote)) {
    if (best.size < most && !best.has(quote)) best.set(quote, reason);
  }
  return [...best].map(([quote, reason]) => ({ ...quoteAt(evidence.quotes, quote), reason }));
}

/** The first sentence that has the term, if any does. */
export function firstMention(node: string, { evidence, nodes }: TextRound): SupportingQuote[] {
  const terms = nodes.termsOf(node).slice(0, 1);
  return terms.map((term) => ({ ...quoteAt(evidence.quotes, evidence.firstQuotes[term]), reason: "mention" }));
}

/** The kind of is-a to suggest. Only words tell a kind from a part or an attribute; without them, it is as its siblings. */
export function suggestedKind(pair: Pair, { hierarchy }: Round, texts?: TextRound): IsAKind {
  if (texts) {
    const { evidence, nodes } = texts;
    if (nodes.newTerm(pair.child)?.isName) return "instance-of";
    const endsInParent = (term: number): boolean =>
      term >= 0 && (nodes.nodeOf(term) === pair.parent || endsInParent(evidence.terms.shorter[term]));
    const isStated = supportingPassages(pair, texts, 1)[0]?.reason === "stated";
    if (isStated || nodes.termsOf(pair.child).some(endsInParent)) return "kind-of";
  }
  const siblings = hierarchy.edgesBelow(pair.parent);
  return siblings.some(({ kind }) => kind === "kind-of") && siblings.every(({ kind }) => kind !== "broader")
    ? "kind-of"
    : "broader";
}
