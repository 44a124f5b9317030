import type { Ties } from "./branch-ties.js";
import { useOf } from "./evidence/terms.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import type { Signal } from "./signal.js";

/** A term as a child, whatever the parent. */
export interface TermFacts {
  evidence: TextEvidence;
  term: number;
  /** The cosine between its wording and that of the ontology as a whole. */
  domainWording: number;
}

/** A term under one parent. */
export interface PairFacts {
  ties: Ties;
  /** The value of all its links in lists, plus one. */
  listTotal: number;
  /** How many other concepts are under the parent, and their share of all concepts. */
  branchSize: number;
  branchShare: number;
  rejectedElsewhere: number;
}

/** What a first scoring of all pairs says about this one. */
export interface Surroundings {
  /** The term's best probability under a parent above this one, below it, and beside it. */
  higher: number;
  lower: number;
  rival: number;
  /** How much more it resembles a branch beside this one. */
  rivalLead: number;
  /** The shares of its lists and of its stated parents that are children themselves, or likely to be. */
  likelySiblings: number;
  likelyParents: number;
}

export interface TermSignal<Facts> extends Signal {
  value(facts: Facts): number;
}

/**
 * The prior weights are a logistic fit to WordNet's is-a pairs in twelve subjects, with encyclopedia articles as the
 * texts. They rest on many pairs, so a few decisions should not move them far; the intercept moves more freely.
 */
const PRIOR_SPREAD = 0.25;
const { log, log1p, sqrt, min, max } = Math;

function signal<Facts>(
  name: string,
  priorWeight: number,
  meaning: string,
  value: (facts: Facts) => number,
): TermSignal<Facts> {
  return { name, priorWeight, priorSpread: meaning ? PRIOR_SPREAD : 2 * PRIOR_SPREAD, meaning, value };
}
const [ofTerm, ofPair, around] = [signal<TermFacts>, signal<PairFacts>, signal<Surroundings>];

const use = ({ evidence, term }: TermFacts, counted: Parameters<typeof useOf>[2]): number =>
  useOf(evidence.terms, term, counted);
const perMention = (facts: TermFacts, count: number): number => min(1, count / (use(facts, "mentions") + 1));
const ending = ({ evidence, term }: TermFacts): number => evidence.terms.shorter[term];
const ifPhrase =
  (value: (facts: TermFacts) => number) =>
  (facts: TermFacts): number =>
    ending(facts) < 0 ? 0 : value(facts);

export const TERM_SIGNALS = [
  ofTerm("term-intercept", -4.4, "", () => 1),
  ofTerm("frequent", 0.4, "it is used often", (facts) => log(use(facts, "mentions")) / 2),
  ofTerm(
    "everyday-word",
    -1,
    "it is an everyday word, with many senses",
    (facts) => max(0, log(use(facts, "mentions")) - 4) / 2,
  ),
  ofTerm(
    "phrase",
    -1.6,
    "it has several words, and may be a free phrase",
    ifPhrase(() => 1),
  ),
  ofTerm(
    "set-phrase",
    0.5,
    "the phrase recurs across documents",
    ifPhrase((facts) => log(use(facts, "documents"))),
  ),
  ofTerm(
    "bound-modifier",
    0.9,
    "its head word mostly comes with this modifier",
    ifPhrase((facts) => sqrt(use(facts, "mentions") / use({ ...facts, term: ending(facts) }, "mentions"))),
  ),
  ofTerm(
    "loose-modifier",
    -0.7,
    "its first word goes with many nouns",
    (facts) => log1p(use(facts, "sameModifier")) / 3,
  ),
  ofTerm(
    "adjective",
    -0.4,
    "it starts with an adjective",
    (facts) => use(facts, "adjectiveFirst") / use(facts, "mentions"),
  ),
  ofTerm("countable", 0.7, 'it follows "a" or "an"', (facts) => sqrt(perMention(facts, use(facts, "afterIndefinite")))),
  ofTerm("name", -1, "it is written like a name", (facts) => use(facts, "capitalised") / (use(facts, "inner") + 0.5)),
  ofTerm("general", -0.4, "it is mostly used to introduce examples", (facts) =>
    sqrt(perMention(facts, facts.evidence.linkTotals.below[facts.term])),
  ),
  ofTerm("domain-wording", 0.9, "it is used the way the known concepts are", ({ domainWording }) =>
    sqrt(domainWording),
  ),
];

export const PAIR_SIGNALS = [
  ofPair("example", 1.2, 'it is given as an example: "such as", "and other"', ({ ties }) => log1p(ties.examples)),
  ofPair("included", 0.3, 'it follows the parent after "including", "like", "called" or a colon', ({ ties }) =>
    log1p(ties.loosePatterns),
  ),
  ofPair("is-a", 0.7, 'a sentence says that it "is a" parent', ({ ties }) => log1p(ties.predicated)),
  ofPair("definition", 1.2, "the document about it opens by defining it so", ({ ties }) => log1p(ties.defined)),
  ofPair("stated-below", 0.5, "it is said to be a kind of something under the parent", ({ ties }) =>
    log1p(ties.statedBelow),
  ),
  ofPair("head-word", 2.1, "its name ends in the parent's", ({ ties }) => min(1, ties.head)),
  ofPair("head-word-below", 1.6, "its name ends in that of something under the parent", ({ ties }) =>
    min(1, ties.headBelow),
  ),
  ofPair("compound", 1, "it is a compound of a word in the branch", ({ ties }) => min(1, ties.compound)),
  ofPair("coordination", 0.9, "it is listed with the parent's children", ({ ties }) => sqrt(min(2, ties.listShare))),
  ofPair("listed-with-rejected", -0.6, "it is listed with terms rejected under the parent", ({ ties, listTotal }) =>
    sqrt(ties.listedWithRejected / listTotal),
  ),
  ofPair("listed-with-parent", -0.2, "it is listed with the parent, as an equal", ({ ties }) =>
    log1p(ties.listedWithParent),
  ),
  ofPair("reversed", -0.6, "the texts also say the reverse", ({ ties }) => log1p(ties.reversed)),
  ofPair("same-documents", 0.6, "it occurs in the same documents as the branch", ({ ties }) => sqrt(ties.documents)),
  ofPair("same-company", 2.3, "it occurs near the same terms as the branch", ({ ties }) => sqrt(ties.nearby)),
  ofPair("same-wording", 0.9, "it is used the way the branch's concepts are", ({ ties }) => sqrt(ties.wording)),
  ofPair("wide-parent", 0.7, "the parent covers much of the ontology", ({ branchShare }) => branchShare),
  ofPair("childless-parent", -0.3, "the parent has no children yet", ({ branchSize }) => Number(branchSize === 0)),
  ofPair("rejected-elsewhere", -1.5, "it was rejected under another parent", ({ rejectedElsewhere }) =>
    min(2, rejectedElsewhere),
  ),
];

export const SURROUNDING_SIGNALS = [
  around("likely-higher", 0.7, "it is likely under an ancestor of the parent", ({ higher }) => higher),
  around("likely-lower", 1.6, "it is likely under a descendant of the parent", ({ lower }) => lower),
  around("likely-elsewhere", -0.7, "it is likely in another branch", ({ rival }) => rival),
  around("closer-elsewhere", -1.6, "it resembles another branch more", ({ rivalLead }) => rivalLead),
  around("likely-siblings", 1, "it is listed with known or likely children", ({ likelySiblings }) =>
    sqrt(likelySiblings),
  ),
  around("likely-parents", 1.6, "it is said to be a kind of a likely child", ({ likelyParents }) =>
    sqrt(likelyParents),
  ),
];
