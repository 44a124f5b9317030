import { remembering } from "../../collections.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";

export interface ApiText {
  id?: string;
  name?: string;
  description: string;
}

/** The content words of a text: `stems[i]` is the stem of `typed[i]`. */
export interface Words {
  /** With the stop words, for matching labels. */
  all: string[];
  typed: string[];
  stems: string[];
}

export interface ApiWords {
  name: Words;
  description: Words;
}

/** What an API is for is said long before this, and a name is shorter still. */
const MOST_WORDS = 400;
const MOST_NAME_WORDS = 16;

/** One look-up a word. It also gives one copy of each string, which later look-ups need not hash again. */
const formOf = remembering((word) => ({ typed: word, stem: isStopWord(word) ? undefined : stem(word) }));

export function wordsOf(text: string, most = Number.POSITIVE_INFINITY): Words {
  const all = tokenize(text);
  if (all.length > 2 * most) all.length = 2 * most;
  const words: Words = { all, typed: [], stems: [] };
  for (let position = 0; position < all.length; position++) {
    const form = formOf(all[position]);
    all[position] = form.typed;
    if (form.stem === undefined || words.typed.length >= most) continue;
    words.typed.push(form.typed);
    words.stems.push(form.stem);
  }
  return words;
}

/** The words that APIs are compared by. An id stands in for a missing name, since ids are often made from names. */
export function apiWords({ id, name, description }: ApiText): ApiWords {
  return { name: wordsOf(name || id || "", MOST_NAME_WORDS), description: wordsOf(description, MOST_WORDS) };
}

/** The first spelling of a stem in an API's text. */
export function typedForm({ name, description }: ApiWords, wordStem: string): string {
  return description.typed[description.stems.indexOf(wordStem)] ?? name.typed[name.stems.indexOf(wordStem)];
}
