import { compareText, obtain, remembering } from "../collections.js";
import { labelWords } from "./label-words.js";
import { singular } from "./singular.js";
import { isStopWord } from "./stop-words.js";
import { tokenize } from "./tokens.js";

/** Some words that begin a label. What may follow them is worked out when it is first asked for. */
interface LabelStart {
  key: string;
  /** The concepts that have these words as a whole label. */
  concepts?: number[];
  /** Where the labels that go on from here start in the sorted keys, and a bit for each letter that they go on with. */
  longer: number;
  letters: number;
  /** Null for a word with which no label goes on. */
  next: Map<string, LabelStart | null>;
}

/** A server matches whatever it is asked about, so the memory of past words must have an end. */
const MOST_REMEMBERED = 500_000;

/** "and" adds nothing, since "&" is no word. */
const keyOfWord = remembering((word) => (word === "and" ? "" : singular(word)));

const letterBit = (text: string, at: number): number => 1 << (text.charCodeAt(at) % 32);

/**
 * Finds where a text spells out a label, in any case, number and spacing: "Zip Codes" in "a zipcode". It compares whole
 * words and not stems, so Community is not in "communication", nor Books in "booking".
 */
export class LabelMatcher {
  /** Tells this matcher from others without keeping it alive. */
  readonly mark = Symbol();
  private readonly concepts = new Map<string, number[]>();
  private readonly sortedKeys: string[];
  private readonly root: LabelStart = { key: "", longer: 0, letters: ~0, next: new Map() };
  private remembered = 0;

  /** `labels` has the labels of each concept, and a concept is known by its position there. */
  constructor(labels: readonly (readonly string[])[]) {
    labels.forEach((ofConcept, concept) => {
      for (const words of ofConcept.flatMap((label) => [tokenize(label), labelWords(label)])) {
        const named = obtain(this.concepts, words.map(keyOfWord).join(""), () => []);
        if (named.at(-1) !== concept) named.push(concept);
      }
    });
    this.sortedKeys = [...this.concepts.keys()].sort(compareText);
  }

  /**
   * Visits every label in the words of `tokenize`, by its start and then by its length; `to` is the position after it.
   * A function word alone is a label only where `isAcronym` says so: "IT", but not "it".
   */
  visit(
    words: readonly string[],
    found: (concept: number, from: number, to: number) => void,
    isAcronym?: (position: number) => boolean,
  ): void {
    for (let from = 0; from < words.length; from++) this.visitFrom(words, from, found, isAcronym);
  }

  /** Like `visit`, for the labels that start at one position. Returns whether any label begins with that word. */
  visitFrom(
    words: readonly string[],
    from: number,
    found: (concept: number, from: number, to: number) => void,
    isAcronym?: (position: number) => boolean,
  ): boolean {
    if (this.remembered > MOST_REMEMBERED) {
      this.root.next.clear();
      this.remembered = 0;
    }
    let start: LabelStart | null = this.root;
    for (let to = from + 1; to <= words.length; to++) {
      const word = words[to - 1];
      if (word === "and" && to > from + 1 && words[to - 2] !== "and") continue;
      start = this.after(start, word);
      if (!start) return to > from + 1;
      if (!start.concepts || (to === from + 1 && isStopWord(word) && !isAcronym?.(from))) continue;
      for (const concept of start.concepts) found(concept, from, to);
    }
    return true;
  }

  /** The concepts that the words name, each once. */
  conceptsIn(words: readonly string[]): number[] {
    const named = new Set<number>();
    this.visit(words, (concept) => named.add(concept));
    return [...named];
  }

  private after(start: LabelStart, word: string): LabelStart | null {
    // A word's singular has its first letter.
    if ((start.letters & letterBit(word, 0)) === 0) return null;
    let next = start.next.get(word);
    if (next === undefined) {
      const key = start.key + keyOfWord(word);
      next = key === start.key ? null : this.startWith(key, start.longer);
      start.next.set(word, next);
      this.remembered++;
    }
    return next;
  }

  private startWith(key: string, from: number): LabelStart | null {
    const { sortedKeys } = this;
    let low = from;
    let high = sortedKeys.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sortedKeys[middle] < key) low = middle + 1;
      else high = middle;
    }
    if (!sortedKeys[low]?.startsWith(key)) return null;
    if (sortedKeys[low] === key) low++;
    let letters = 0;
    for (let at = low; sortedKeys[at]?.startsWith(key); at++) letters |= letterBit(sortedKeys[at], key.length);
    return { key, concepts: this.concepts.get(key), longer: low, letters, next: new Map() };
  }
}
