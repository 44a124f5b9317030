import { remembering } from "../../collections.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";
import { hashOf } from "./hash.js";

export interface ApiText {
  id?: string;
  name?: string;
  description: string;
}

/**
 * One for each distinct word. Looking words up in large tables is much of the work of a suggestion, so a form also
 * notes what the last lexicon and the last matcher said of it.
 */
export interface WordForm {
  readonly typed: string;
  /** Empty for a stop word. */
  readonly stem: string;
  /** A hash of the word, or 0 when it is its own stem. */
  readonly inflection: number;
  /** Its number in the lexicon with that mark. */
  id: number;
  lexicon?: symbol;
  beginsLabel: boolean;
  matcher?: symbol;
}

export interface Words {
  /** With the stop words, for matching labels. */
  all: WordForm[];
  content: WordForm[];
}

export interface ApiWords {
  name: Words;
  description: Words;
}

/** What an API is for is said long before this, and a name is shorter still. */
export const MOST_WORDS = 400;
export const MOST_NAME_WORDS = 16;

export const formOf = remembering((typed): WordForm => {
  const own = isStopWord(typed) ? "" : stem(typed);
  const inflection = own === typed ? 0 : hashOf(typed, 0, typed.length);
  return { typed, stem: own, inflection, id: -1, lexicon: undefined, beginsLabel: false, matcher: undefined };
});

export function wordsOf(text: string, most = Number.POSITIVE_INFINITY): Words {
  const tokens = tokenize(text);
  const words: Words = { all: [], content: [] };
  for (let position = 0; position < tokens.length && position < 2 * most; position++) {
    addWord(words, formOf(tokens[position]), most);
  }
  return words;
}

export function addWord({ all, content }: Words, form: WordForm, most: number): void {
  all.push(form);
  if (form.stem && content.length < most) content.push(form);
}

export const stemsOf = (text: string, most?: number): string[] => wordsOf(text, most).content.map(({ stem }) => stem);

/** The words that APIs are compared by. An id stands in for a missing name, since ids are often made from names. */
export function apiWords({ id, name, description }: ApiText): ApiWords {
  return { name: wordsOf(name || id || "", MOST_NAME_WORDS), description: wordsOf(description, MOST_WORDS) };
}

/** The first spelling of a stem in an API's text. */
export function typedForm({ name, description }: ApiWords, wordStem: string): string {
  const has = (form: WordForm) => form.stem === wordStem;
  return (description.content.find(has) ?? name.content.find(has))?.typed ?? wordStem;
}
