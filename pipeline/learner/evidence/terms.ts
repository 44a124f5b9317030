import { obtain, tally } from "../../collections.js";
import type { Phrase } from "../../text/noun-phrases.js";
import { singular } from "../../text/singular.js";
import { endingKeys } from "../../text/term-key.js";
import type { Word } from "../../text/word-roles.js";

/** What is counted of each term's mentions. */
const USE = {
  mentions: 0,
  documents: 1,
  /** Inside a sentence, where a capital means something. */
  inner: 2,
  capitalised: 3,
  afterIndefinite: 4,
  adjectiveFirst: 5,
  /** How many terms, this one included, start with its first word. 0 for a single word. */
  sameModifier: 6,
} as const;
const USE_COUNT = Object.keys(USE).length;

/** Every ending of a noun phrase is a term: "young red fox", "red fox" and "fox". Terms are numbered. */
export interface Terms {
  keys: string[];
  /** In the singular, with the capitals that the texts give it. */
  labels: string[];
  /** The term without its first word, or -1. */
  shorter: Int32Array;
  /** `USE_COUNT` numbers a term. */
  uses: Int32Array;
}

export class TermCounter {
  readonly numbers = new Map<string, number>();
  readonly shorter: number[] = [];
  private readonly spellings: string[] = [];
  private readonly seenSingular: boolean[] = [];
  private readonly uses: number[] = [];
  private readonly lastDocument: number[] = [];
  private readonly keysOf = endingKeys();
  private readonly plurals = new Map<string, boolean>();

  /** Counts a mention of each ending of the phrase, and returns the longest. */
  count({ words, before }: Phrase, document: number, opensSentence: boolean): number {
    const head = words[words.length - 1].lower;
    const plural = obtain(this.plurals, head, () => singular(head) !== head);
    let term = -1;
    for (const [extra, key] of this.keysOf(words).entries()) {
      const first = words.length - 1 - extra;
      const shorter = term;
      term = obtain(this.numbers, key, () => this.create(words.slice(first), shorter));
      if (!plural && !this.seenSingular[term]) this.spellings[term] = spell(words.slice(first));
      this.seenSingular[term] ||= !plural;
      const inner = first > 0 || !opensSentence;
      this.note(term, USE.mentions, true);
      this.note(term, USE.inner, inner);
      this.note(term, USE.capitalised, inner && words[first].text !== words[first].lower);
      this.note(term, USE.afterIndefinite, first === 0 && (before === "a" || before.endsWith(" a")));
      this.note(term, USE.adjectiveFirst, words[first].role !== "noun");
      this.note(term, USE.documents, this.lastDocument[term] !== document);
      this.lastDocument[term] = document;
    }
    return term;
  }

  private note(term: number, use: number, happened: boolean): void {
    if (happened) this.uses[term * USE_COUNT + use]++;
  }

  mentions(term: number): number {
    return this.uses[term * USE_COUNT];
  }

  /** The terms that `keep` admits, in key order, and each old number's new one: its own, or its longest kept ending's. */
  finish(keep: (term: number) => boolean): { terms: Terms; renumbered: Int32Array } {
    const keys = [...this.numbers].flatMap(([key, term]) => (keep(term) ? [key] : [])).sort();
    const kept = keys.map((key) => this.numbers.get(key) as number);
    const renumbered = new Int32Array(this.shorter.length).fill(-1);
    for (const [position, term] of kept.entries()) renumbered[term] = position;
    // An ending is always numbered before the terms that end in it.
    for (const [term, shorter] of this.shorter.entries()) {
      if (renumbered[term] < 0 && shorter >= 0) renumbered[term] = renumbered[shorter];
    }
    const uses = new Int32Array(kept.length * USE_COUNT);
    for (const [position, term] of kept.entries()) {
      uses.set(this.uses.slice(term * USE_COUNT, (term + 1) * USE_COUNT), position * USE_COUNT);
    }
    const modifiers = kept.map((term) =>
      this.shorter[term] < 0 ? "" : this.spellings[term].split(" ")[0].toLowerCase(),
    );
    const spread = tally(modifiers.filter(Boolean));
    for (const [position, modifier] of modifiers.entries()) {
      uses[position * USE_COUNT + USE.sameModifier] = spread.get(modifier) ?? 0;
    }
    const shorter = Int32Array.from(kept, (term) => renumbered[this.shorter[term]] ?? -1);
    return { terms: { keys, labels: kept.map((term) => this.labelOf(term)), shorter, uses }, renumbered };
  }

  private create(words: Word[], shorter: number): number {
    for (let use = 0; use < USE_COUNT; use++) this.uses.push(0);
    this.spellings.push(spell(words));
    this.seenSingular.push(false);
    this.lastDocument.push(-1);
    return this.shorter.push(shorter) - 1;
  }

  private labelOf(term: number): string {
    const [inner, capitalised] = [USE.inner, USE.capitalised].map((use) => this.uses[term * USE_COUNT + use]);
    const spelling = this.spellings[term];
    const isName = capitalised > 0.8 * inner || (inner === 0 && /.\p{Lu}/u.test(spelling));
    // A name that is never seen without its "s" is rarely a plural: "Athens", "Google Maps".
    if (isName || this.seenSingular[term]) return isName ? spelling : spelling.toLowerCase();
    return spelling.toLowerCase().replace(/[a-z]+$/, singular);
  }
}

function spell(words: Word[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** The number of the term with this key, or -1. */
export function findTerm({ keys }: Terms, key: string): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : -1;
}

export function useOf({ uses }: Terms, term: number, use: keyof typeof USE): number {
  return uses[term * USE_COUNT + USE[use]];
}
