import { remembering, tally } from "../collections.js";
import { dropStopWords } from "../text/drop-stop-words.js";
import { tokenize } from "../text/tokens.js";
import { boilerplateWords } from "./boilerplate.js";

export interface LabeledText {
  text: string;
  /** Each once. */
  labels: readonly string[];
}

/** What is kept for training. */
export interface CorpusFilter {
  /** Keep only words spelt with the letters a to z. */
  englishOnly: boolean;
  /** The shortest description, counted after stop words and non-words are dropped: Section 3.1 has that step first. */
  minWords: number;
  minApisPerWord: number;
  /** How many of the commonest words go, or "boilerplate" for the common words that no tag explains. */
  dropCommonest: number | "boilerplate";
  minApisPerTag: number;
}

/** Section 3.1 of the OEL-LDA paper. */
export const PAPER_FILTER: CorpusFilter = {
  englishOnly: true,
  minWords: 30,
  minApisPerWord: 4,
  dropCommonest: 30,
  minApisPerTag: 20,
};

/** The tags that the paper names as meaningless. */
export const PAPER_MEANINGLESS_TAGS = ["deadpool", "application"];

/** Asks for more support as the catalogue grows: nothing of 15 APIs, and the paper's numbers of 20,000. */
export function filterForSize(apiCount: number): CorpusFilter {
  const scaled = (divisor: number, most: number): number =>
    Math.min(most, Math.max(1, Math.round(Math.sqrt(apiCount) / divisor)));
  return {
    englishOnly: false,
    minWords: 0,
    minApisPerWord: scaled(15, PAPER_FILTER.minApisPerWord),
    dropCommonest: "boilerplate",
    minApisPerTag: scaled(7, PAPER_FILTER.minApisPerTag),
  };
}

export type LeftOutReason = "no-description" | "short-description" | "no-tags" | "rare-tags" | "no-words";

export interface PreparedText {
  tokens: string[];
  labels: string[];
  /** Why the text takes no part in training, if it does not. */
  leftOut?: LeftOutReason;
}

export interface Preprocessed {
  /** One for each input, in order, reduced to the words and labels that training uses. */
  texts: PreparedText[];
  commonWords: string[];
  rareWords: number;
  rareTags: number;
}

export function preprocess(inputs: readonly LabeledText[], filter: CorpusFilter): Preprocessed {
  // One string for each word spares memory, and makes every later look-up a comparison of pointers.
  const shared = remembering((word) => word);
  const words = inputs.map(({ text }) => tokenize(text).map(shared));
  // A lone letter or a number says nothing about a topic; a lone ideograph is a word.
  const spelling = filter.englishOnly ? /^[a-z]{2,}$/ : /\p{L}.|.\p{L}|\p{sc=Han}/u;
  const isWord = remembering((token) => spelling.test(token));
  const contentWords = dropStopWords(words).map((tokens) => tokens.filter(isWord));
  const isLongEnough = (index: number): boolean =>
    words[index].length > 0 && contentWords[index].length >= filter.minWords;
  const described = [...inputs.keys()].filter(isLongEnough);

  const apisPerTag = tally(described.flatMap((index) => inputs[index].labels));
  const labels = inputs.map((input) =>
    input.labels.filter((tag) => (apisPerTag.get(tag) ?? 0) >= filter.minApisPerTag),
  );
  const { kept, commonWords, rareWords } = chooseVocabulary(
    described.map((index) => ({ tokens: contentWords[index], labels: labels[index] })),
    filter,
  );

  const texts = inputs.map((input, index): PreparedText => {
    const text = { tokens: contentWords[index].filter((token) => kept.has(token)), labels: labels[index] };
    if (words[index].length === 0) return { ...text, leftOut: "no-description" };
    if (!isLongEnough(index)) return { ...text, leftOut: "short-description" };
    if (input.labels.length === 0) return { ...text, leftOut: "no-tags" };
    if (text.labels.length === 0) return { ...text, leftOut: "rare-tags" };
    return text.tokens.length === 0 ? { ...text, leftOut: "no-words" } : text;
  });
  const rareTags = new Set(inputs.flatMap((input) => input.labels)).size - new Set(labels.flat()).size;
  return { texts, commonWords, rareWords, rareTags };
}

function chooseVocabulary(
  texts: readonly PreparedText[],
  filter: CorpusFilter,
): { kept: Set<string>; commonWords: string[]; rareWords: number } {
  const usage = new Map<string, { apis: number; lastSeen: number }>();
  texts.forEach(({ tokens }, index) => {
    for (const token of tokens) {
      const used = usage.get(token);
      if (!used) usage.set(token, { apis: 1, lastSeen: index });
      else if (used.lastSeen !== index) {
        used.apis++;
        used.lastSeen = index;
      }
    }
  });
  const apisPerWord = new Map(
    [...usage]
      .filter(([, { apis }]) => apis >= filter.minApisPerWord)
      .sort((a, b) => b[1].apis - a[1].apis || (a[0] < b[0] ? -1 : 1))
      .map(([word, { apis }]) => [word, apis]),
  );
  const kept = new Set(apisPerWord.keys());
  const commonWords =
    filter.dropCommonest === "boilerplate"
      ? boilerplateWords(texts, apisPerWord)
      : [...kept].slice(0, filter.dropCommonest);
  for (const word of commonWords) kept.delete(word);
  return { kept, commonWords, rareWords: usage.size - apisPerWord.size };
}
