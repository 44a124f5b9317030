import { useOf } from "../evidence/terms.js";
import type { TextEvidence } from "../evidence/text-evidence.js";
import { signal } from "../pair-table.js";
import type { Ties } from "./branch-ties.js";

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
export interface RivalFacts {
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

const { log, log1p, sqrt, min, max } = Math;
const [ofTerm, ofPair, around] = [signal<TermFacts>, signal<PairFacts>, signal<RivalFacts>];

const use = ({ evidence, term }: TermFacts, counted: Parameters<typeof useOf>[2]): number =>
  useOf(evidence.terms, term, counted);
const perMention = (facts: TermFacts, count: number): number => min(1, count / (use(facts, "mentions") + 1));
const ending = ({ evidence, term }: TermFacts): number => evidence.terms.shorter[term];
const ifPhrase =
  (value: (facts: TermFacts) => number) =>
  (facts: TermFacts): number =>
    ending(facts) < 0 ? 0 : value(facts);

export const TERM_SIGNALS = [
  ofTerm("term-intercept", "", () => 1),
  ofTerm("frequent", "it is used often", (facts) => log(use(facts, "mentions")) / 2),
  ofTerm(
    "everyday-word",
    "it is an everyday word, with many senses",
    (facts) => max(0, log(use(facts, "mentions")) - 4) / 2,
  ),
  ofTerm(
    "phrase",
    "it has several words, and may be a free phrase",
    ifPhrase(() => 1),
  ),
  ofTerm(
    "set-phrase",
    "the phrase recurs across documents",
    ifPhrase((facts) => log(use(facts, "documents"))),
  ),
  ofTerm(
    "bound-modifier",
    "its head word mostly comes with this modifier",
    ifPhrase((facts) => sqrt(use(facts, "mentions") / use({ ...facts, term: ending(facts) }, "mentions"))),
  ),
  ofTerm("loose-modifier", "its first word goes with many nouns", (facts) => log1p(use(facts, "sameModifier")) / 3),
  ofTerm("adjective", "it starts with an adjective", (facts) => use(facts, "adjectiveFirst") / use(facts, "mentions")),
  ofTerm("countable", 'it follows "a" or "an"', (facts) => sqrt(perMention(facts, use(facts, "afterIndefinite")))),
  ofTerm("name", "it is written like a name", (facts) => use(facts, "capitalised") / (use(facts, "inner") + 0.5)),
  ofTerm("general", "it is mostly used to introduce examples", (facts) =>
    sqrt(perMention(facts, facts.evidence.linkTotals.below[facts.term])),
  ),
  ofTerm("domain-wording", "it is used the way the known concepts are", ({ domainWording }) => sqrt(domainWording)),
];

export const PAIR_SIGNALS = [
  ofPair("example", 'it is given as an example: "such as", "and other"', ({ ties }) => log1p(ties.examples)),
  ofPair("included", 'it follows the parent after "including", "like", "called" or a colon', ({ ties }) =>
    log1p(ties.loosePatterns),
  ),
  ofPair("is-a", 'a sentence says that it "is a" parent', ({ ties }) => log1p(ties.predicated)),
  ofPair("definition", "the document about it opens by defining it so", ({ ties }) => log1p(ties.defined)),
  ofPair("stated-below", "it is said to be a kind of something under the parent", ({ ties }) =>
    log1p(ties.statedBelow),
  ),
  ofPair("ends-in-parent", "its name ends in the parent's", ({ ties }) => min(1, ties.head)),
  ofPair("ends-in-branch", "its name ends in that of something under the parent", ({ ties }) => min(1, ties.headBelow)),
  ofPair("compound", "it is a compound of a word in the branch", ({ ties }) => min(1, ties.compound)),
  ofPair("coordination", "it is listed with the parent's children", ({ ties }) => sqrt(min(2, ties.listShare))),
  ofPair("listed-with-rejected", "it is listed with terms rejected under the parent", ({ ties, listTotal }) =>
    sqrt(ties.listedWithRejected / listTotal),
  ),
  ofPair("listed-with-parent", "it is listed with the parent, as an equal", ({ ties }) => log1p(ties.listedWithParent)),
  ofPair("reversed", "the texts also say the reverse", ({ ties }) => log1p(ties.reversed)),
  ofPair("same-documents", "it occurs in the same documents as the branch", ({ ties }) => sqrt(ties.documents)),
  ofPair("same-company", "it occurs near the same terms as the branch", ({ ties }) => sqrt(ties.nearby)),
  ofPair("same-wording", "it is used the way the branch's concepts are", ({ ties }) => sqrt(ties.wording)),
  ofPair("wide-parent", "the parent covers much of the ontology", ({ branchShare }) => branchShare),
  ofPair("childless-parent", "the parent has no children yet", ({ branchSize }) => Number(branchSize === 0)),
  ofPair("rejected-elsewhere", "it was rejected under another parent", ({ rejectedElsewhere }) =>
    min(2, rejectedElsewhere),
  ),
];

export const SURROUNDING_SIGNALS = [
  around("likely-higher", "it is likely under an ancestor of the parent", ({ higher }) => higher),
  around("likely-lower", "it is likely under a descendant of the parent", ({ lower }) => lower),
  around("likely-elsewhere", "it is likely in another branch", ({ rival }) => rival),
  around("closer-elsewhere", "it resembles another branch more", ({ rivalLead }) => rivalLead),
  around("likely-siblings", "it is listed with known or likely children", ({ likelySiblings }) => sqrt(likelySiblings)),
  around("likely-parents", "it is said to be a kind of a likely child", ({ likelyParents }) => sqrt(likelyParents)),
];
