import { tally } from "../../collections.js";
import { dropStopWords } from "../../text/drop-stop-words.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";
import { evenSample } from "../sample.js";
import type { ApiText } from "./words.js";

/** Plain data, so that it can be cached. */
export interface LexiconData {
  /** One a line: one string loads much faster than many. */
  stems: string;
  stopStems: string[];
}

/** Stop words are common, so a sample shows them. */
const TEXTS_SAMPLED = 1000;
const CHARACTERS_SAMPLED = 2000;

/** The stems that, in most of the texts that have them, are stop words of a language other than English. */
function foreignStopStems(texts: readonly ApiText[]): string[] {
  const tokens = evenSample(texts, TEXTS_SAMPLED).map(({ description }) =>
    tokenize(description.slice(0, CHARACTERS_SAMPLED)),
  );
  const textsWithStem = (lists: string[][]) =>
    tally(lists.flatMap((words) => [...new Set(words.filter((word) => !isStopWord(word)).map((word) => stem(word)))]));
  const kept = textsWithStem(dropStopWords(tokens));
  return [...textsWithStem(tokens)].flatMap(([word, count]) => ((kept.get(word) ?? 0) < count / 2 ? [word] : []));
}

/** The numbers by which an index knows its stems. */
export class Lexicon {
  readonly stems: string[] = [];
  readonly ids = new Map<string, number>();
  /** The stop words of the catalogue's own languages. */
  readonly stopStems: ReadonlySet<string>;

  constructor({ stems, stopStems }: LexiconData) {
    this.stopStems = new Set(stopStems);
    if (stems) for (const word of stems.split("\n")) this.ids.set(word, this.stems.push(word) - 1);
  }

  /** One that has the texts' stop words and no stem yet. */
  static startFor(texts: readonly ApiText[]): Lexicon {
    return new Lexicon({ stems: "", stopStems: foreignStopStems(texts) });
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
