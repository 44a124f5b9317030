import { remembering } from "../../collections.js";
import { keyOfWord } from "../../text/label-matcher.js";
import { type NumberedTexts, numberTexts } from "../../text/numbered-texts.js";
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
  /** As labels are matched. */
  readonly key: string;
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

const formOf = remembering((typed): WordForm => {
  const own = isStopWord(typed) ? "" : stem(typed);
  const inflection = own === typed ? 0 : hashOf(typed, 0, typed.length);
  return {
    typed,
    stem: own,
    key: keyOfWord(typed),
    inflection,
    id: -1,
    lexicon: undefined,
    beginsLabel: false,
    matcher: undefined,
  };
});

export function wordsOf(text: string, most = Number.POSITIVE_INFINITY): Words {
  const tokens = tokenize(text);
  const words: Words = { all: [], content: [] };
  for (let position = 0; position < tokens.length && position < 2 * most; position++) {
    addWord(words, formOf(tokens[position]), most);
  }
  return words;
}

function addWord({ all, content }: Words, form: WordForm, most: number): void {
  all.push(form);
  if (form.stem && content.length < most) content.push(form);
}

export const stemsOf = (text: string, most?: number): string[] => wordsOf(text, most).content.map(({ stem }) => stem);

/** An id stands in for a missing name, since ids are often made from names. */
export const titleOf = ({ id, name }: ApiText): string => name || id || "";

/** The words that APIs are compared by. */
export function apiWords(text: ApiText): ApiWords {
  return { name: wordsOf(titleOf(text), MOST_NAME_WORDS), description: wordsOf(text.description, MOST_WORDS) };
}

/** A catalogue's texts, split into words once. */
export interface SplitTexts {
  titles: NumberedTexts;
  descriptions: NumberedTexts;
}

export function splitTexts(
  texts: readonly ApiText[],
  descriptions: NumberedTexts = numberTexts(texts.map(({ description }) => description)),
): SplitTexts {
  return { titles: numberTexts(texts.map(titleOf)), descriptions };
}

/** Returns a function that gives the `apiWords` of the text at a position. */
export function wordsReader({ titles, descriptions }: SplitTexts): (api: number) => ApiWords {
  const [titleForms, descriptionForms] = [titles, descriptions].map(({ words }) => new Array<WordForm>(words.length));
  return (api) => ({
    name: wordsAt(titles, titleForms, api, MOST_NAME_WORDS),
    description: wordsAt(descriptions, descriptionForms, api, MOST_WORDS),
  });
}

function wordsAt(
  { words: typed, starts, tokens }: NumberedTexts,
  forms: WordForm[],
  text: number,
  most: number,
): Words {
  const words: Words = { all: [], content: [] };
  for (let at = starts[text], end = Math.min(starts[text + 1], at + 2 * most); at < end; at++) {
    forms[tokens[at]] ??= formOf(typed[tokens[at]]);
    addWord(words, forms[tokens[at]], most);
  }
  return words;
}

/** The first spelling of a stem in an API's text. */
export function typedForm({ name, description }: ApiWords, wordStem: string): string {
  const has = (form: WordForm) => form.stem === wordStem;
  return (description.content.find(has) ?? name.content.find(has))?.typed ?? wordStem;
}
