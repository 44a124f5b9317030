import type { WordForm } from "./words.js";

/** Plain data, so that it can be cached. */
export interface LexiconData {
  /** One a line: one string loads much faster than many. */
  stems: string;
  stopStems: string[];
}

/** The numbers by which an index knows its stems. */
export class Lexicon {
  readonly stems: string[] = [];
  readonly ids = new Map<string, number>();
  /** The stop words of the catalogue's own languages. */
  readonly stopStems: ReadonlySet<string>;
  private readonly mark = Symbol();

  constructor({ stems, stopStems }: LexiconData) {
    this.stopStems = new Set(stopStems);
    if (stems) for (const word of stems.split("\n")) this.ids.set(word, this.stems.push(word) - 1);
  }

  /** The number of a word's stem, or -1. */
  idOf(form: WordForm): number {
    if (form.lexicon === this.mark) return form.id;
    const id = this.ids.get(form.stem);
    if (id === undefined) return -1;
    form.lexicon = this.mark;
    form.id = id;
    return id;
  }

  /** The number of a stem, which it is given if it has none. */
  add(word: string): number {
    const known = this.ids.get(word);
    if (known !== undefined) return known;
    this.ids.set(word, this.stems.length);
    return this.stems.push(word) - 1;
  }

  toData(): LexiconData {
    return { stems: this.stems.join("\n"), stopStems: [...this.stopStems] };
  }
}
