import { obtain, remembering } from "../collections.js";
import { waysToPart } from "./label-words.js";
import { singular } from "./singular.js";
import { isStopWord } from "./stop-words.js";

/** "and" adds nothing, since "&" is no word. */
export const keyOfWord: (word: string) => string = remembering((word) => (word === "and" ? "" : singular(word)));

const [BEGINS, IS_WHOLE] = [1, 2];
/** With so many marks for each letter of the labels, few other words get past them. */
const MARKS_PER_LETTER = 8;

const withLetter = (hash: number, text: string, at: number): number =>
  Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);

/**
 * Finds where a text spells out a label, in any case, number and spacing: "Zip Codes" in "a zipcode". It compares whole
 * words and not stems, so Community is not in "communication", nor Books in "booking".
 */
export class LabelMatcher {
  /** Tells this matcher from others without keeping it alive. */
  readonly mark = Symbol();
  private readonly concepts = new Map<string, number[]>();
  /** By the first bits of its hash, whether a key may begin with some letters, or be them. A miss needs no string. */
  private readonly marks: Uint8Array;
  private readonly shift: number;

  /** `labels` has the labels of each concept, and a concept is known by its position there. */
  constructor(labels: readonly (readonly string[])[]) {
    let letters = 1;
    const add = (words: string[], concept: number) => {
      const key = words.map(keyOfWord).join("");
      const named = obtain(this.concepts, key, () => []);
      if (named.length === 0) letters += key.length;
      if (named.at(-1) !== concept) named.push(concept);
    };
    labels.forEach((ofConcept, concept) => {
      for (const label of ofConcept) for (const words of waysToPart(label)) add(words, concept);
    });
    this.shift = Math.clz32(MARKS_PER_LETTER * letters);
    this.marks = new Uint8Array(2 ** (32 - this.shift));
    for (const key of this.concepts.keys()) this.markKey(key);
  }

  private markKey(key: string): void {
    let hash = 0;
    for (let at = 0; at < key.length; at++) {
      hash = withLetter(hash, key, at);
      this.marks[hash >>> this.shift] |= at + 1 < key.length ? BEGINS : BEGINS | IS_WHOLE;
    }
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
    const keys = words.map(keyOfWord);
    for (let from = 0; from < words.length; from++) this.visitFrom(words, keys, from, found, isAcronym);
  }

  /**
   * Like `visit`, for the labels that start at one position, given each word's `keyOfWord`. Returns false if no label
   * begins with that word.
   */
  visitFrom(
    words: readonly string[],
    keys: readonly string[],
    from: number,
    found: (concept: number, from: number, to: number) => void,
    isAcronym?: (position: number) => boolean,
  ): boolean {
    const { marks, shift } = this;
    let hash = 0;
    for (let to = from + 1; to <= words.length; to++) {
      const word = words[to - 1];
      if (word === "and" && to > from + 1 && words[to - 2] !== "and") continue;
      const key = keys[to - 1];
      for (let at = 0; at < key.length; at++) hash = withLetter(hash, key, at);
      if (!key || !marks[hash >>> shift]) return to > from + 1;
      if (marks[hash >>> shift] === BEGINS || (to === from + 1 && isStopWord(word) && !isAcronym?.(from))) continue;
      const concepts = this.concepts.get(to === from + 1 ? key : keys.slice(from, to).join(""));
      if (concepts) for (const concept of concepts) found(concept, from, to);
    }
    return true;
  }

  /** The concepts that the words name, each once. */
  conceptsIn(words: readonly string[]): number[] {
    const named = new Set<number>();
    this.visit(words, (concept) => named.add(concept));
    return [...named];
  }
}
