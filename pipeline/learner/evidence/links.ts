import { RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import { IntList } from "./int-list.js";
import { findTerm, type Terms, useOf } from "./terms.js";

/** How a text ties another term to the term whose row it is in. Up to "defined", it says in words that the other is below. */
export const LINK_KINDS = [
  "such-as",
  "including",
  "and-other",
  "is-a",
  "apposition",
  "called",
  "listed",
  "defined",
  "head",
  "compound",
  "coordinated",
  "above",
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];
export const KIND = Object.fromEntries(LINK_KINDS.map((kind, code) => [kind, code])) as Record<LinkKind, number>;

/** One entry for each time that two terms are tied. Its value is 1 when the reading is plain, and less in doubt. */
export interface Links extends SparseRows {
  kinds: Uint8Array;
  /** The sentence that shows it. */
  quotes: Int32Array;
}

/** Dropping a modifier ("wild cats" for "cats") or guessing an attachment halves a link's value. */
const DOUBT = 0.5;
const SHORTEST_COMPOUND_PART = 3;

/** Collects ties between whole phrases, and then spreads them over the phrases' endings. */
export class LinkCollector {
  private readonly fields = new IntList();

  add(upper: number, lower: number, kind: LinkKind, doubtful: boolean, quote: number): void {
    for (const field of [upper, lower, KIND[kind], Number(doubtful), quote]) this.fields.push(field);
  }

  finish(terms: Terms, renumbered: Int32Array, firstQuotes: Int32Array): Links {
    const byLink = new RowWriter();
    const details = new IntList();
    const emit = (row: number, column: number, kind: number, doubt: number, quote: number): void => {
      byLink.add(row, DOUBT ** doubt);
      byLink.endRow();
      for (const field of [column, kind, quote]) details.push(field);
    };
    const fields = this.fields.toArray();
    for (let at = 0; at < fields.length; at += 5) {
      const [upperPhrase, lowerPhrase] = [renumbered[fields[at]], renumbered[fields[at + 1]]];
      const [kind, doubt, quote] = [fields[at + 2], fields[at + 3], fields[at + 4]];
      for (let upper = upperPhrase; upper >= 0; upper = terms.shorter[upper]) {
        for (let lower = lowerPhrase; lower >= 0 && lower !== upper; lower = terms.shorter[lower]) {
          const lowerDoubt = doubt + Number(lower !== lowerPhrase);
          emit(upper, lower, kind, lowerDoubt, quote);
          if (kind === KIND.coordinated) emit(lower, upper, kind, doubt + Number(upper !== upperPhrase), quote);
          else emit(lower, upper, KIND.above, lowerDoubt, quote);
        }
      }
    }
    for (const [term, shorter] of terms.shorter.entries()) {
      const head = shorter < 0 ? compoundHead(terms, term) : shorter;
      if (head >= 0) emit(head, term, shorter < 0 ? KIND.compound : KIND.head, 0, firstQuotes[term]);
    }
    const { starts, columns: order, values } = transpose(byLink.finish(), terms.keys.length);
    const unsorted = details.toArray();
    const [columns, kinds, quotes] = [0, 1, 2].map((field) => order.map((link) => unsorted[3 * link + field]));
    return { starts, columns, values, kinds: new Uint8Array(kinds), quotes };
  }
}

/** The head of a word made of two others, as "boat" is of "steamboat"; or -1. */
function compoundHead(terms: Terms, term: number): number {
  const key = terms.keys[term];
  const isWord = (part: number): boolean => part >= 0 && terms.shorter[part] < 0 && useOf(terms, part, "mentions") > 2;
  for (let cut = SHORTEST_COMPOUND_PART; cut <= key.length - SHORTEST_COMPOUND_PART; cut++) {
    const head = findTerm(terms, key.slice(cut));
    if (isWord(head) && isWord(findTerm(terms, key.slice(0, cut)))) return head;
  }
  return -1;
}
