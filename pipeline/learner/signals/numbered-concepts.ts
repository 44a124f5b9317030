import { obtain, unique } from "../../collections.js";
import { RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import { LabelMatrices } from "../../taxonomy/label-matrices.js";
import { contentStems } from "../../text/content-stems.js";
import { labelWords } from "../../text/label-words.js";
import { termKey } from "../../text/term-key.js";
import type { IsASignal } from "../pair-table.js";

/** A concept, with all that is known of it before any decision. */
export interface KnownConcept {
  iri: string;
  /** The preferred label comes first. */
  labels: string[];
  /** The rows of the APIs that have it. */
  apis: readonly number[];
  /** Its definition, and those of the resources that it is linked to. */
  gloss?: string;
  /** The categories and superclasses of those resources, each with its link's score. */
  classes?: { label: string; score: number }[];
  /** It needs no parent, or cannot be one. */
  onlyParent?: boolean;
  onlyChild?: boolean;
}

/** Signals from one kind of evidence. Each takes the number of a parent, and speaks of the child that is in focus. */
export interface SignalFamily {
  signals: IsASignal<number>[];
  /** Does the work that all of a child's pairs share, and offers the parents that this evidence speaks for. */
  focus(child: number, offer: (parent: number) => void): void;
}

/** The concepts as numbers, read once for all signals. */
export class NumberedConcepts {
  readonly count: number;
  readonly tagged: LabelMatrices;
  /** The words of each preferred label, and the numbers of their stems. */
  readonly words: string[][];
  readonly stems: number[][];
  /** The term keys of all its labels, and the concepts with each key. */
  readonly keys: string[][];
  readonly byKey = new Map<string, number[]>();
  readonly stemNumbers = new Map<string, number>();
  /** For each stem, the concepts whose label has it, each with the stem's share of that label. */
  readonly withStem: SparseRows;
  private readonly wordNumbers = new Map<string, number>();

  constructor(
    readonly all: KnownConcept[],
    apiCount: number,
  ) {
    this.count = all.length;
    const tags = Array.from({ length: apiCount }, (): number[] => []);
    for (const [concept, { apis }] of all.entries()) for (const api of apis) tags[api].push(concept);
    this.tagged = new LabelMatrices(tags, all.length);
    this.keys = all.map(({ labels }) => unique(labels.map(termKey)));
    for (const [concept, keys] of this.keys.entries())
      for (const key of keys) obtain(this.byKey, key, () => []).push(concept);
    this.words = all.map(({ labels }) => labelWords(labels[0]));
    for (const word of new Set(this.words.flat())) {
      for (const stem of contentStems(word)) obtain(this.stemNumbers, stem, () => this.stemNumbers.size);
    }
    this.stems = this.words.map((words) => unique(this.stemsOf(words)));
    const shares = new RowWriter();
    for (const stems of this.stems) {
      for (const stem of stems) shares.add(stem, 1 / stems.length);
      shares.endRow();
    }
    this.withStem = transpose(shares.finish(), this.stemNumbers.size);
  }

  /** The numbers of those of the words' stems that some label has. */
  stemsOf(words: readonly string[]): number[] {
    const numberOf = (word: string): number => this.stemNumbers.get(contentStems(word)[0]) ?? -1;
    return words.map((word) => obtain(this.wordNumbers, word, () => numberOf(word))).filter((stem) => stem >= 0);
  }

  /** How little the tags' use can say of a pair: 1 when either is on no API, and soon near 0. */
  scarcity(child: number, parent: number): number {
    const { uses } = this.tagged;
    return uses[parent] === 0 ? 1 : 1 / (1 + uses[child]) ** 2;
  }

  /** The mean of `weights` over the stems of a concept's label. */
  labelWeight(concept: number, weights: ArrayLike<number>): number {
    const stems = this.stems[concept];
    let sum = 0;
    for (let at = 0; at < stems.length; at++) sum += weights[stems[at]];
    return sum && sum / stems.length;
  }

  /**
   * False when the parent's label holds the child's, so that all the texts say of the pair is an echo: "time" is not
   * under "real time". "Science" may well be under "science and maths".
   */
  mayBeAbove(child: number, parent: number): boolean {
    if (child === parent || this.all[parent].onlyChild) return false;
    const inner = this.stems[child];
    const outer = this.stems[parent];
    if (inner.length === 0 || inner.length > outer.length || !inner.every((stem) => outer.includes(stem))) return true;
    return outer.length > inner.length && this.words[parent].includes("and");
  }
}
