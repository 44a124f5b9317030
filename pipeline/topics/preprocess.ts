import { tally } from "../collections.js";
import { dropStopWords } from "../text/drop-stop-words.js";
import { keepWords, lengthOf, type NumberedTexts, wordFlags, wordsOf } from "../text/numbered-texts.js";
import { boilerplateWords } from "./boilerplate.js";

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

/** `tags` has each description's labels, each once. */
export function preprocess(descriptions: NumberedTexts, tags: readonly string[][], filter: CorpusFilter): Preprocessed {
  // A lone letter or a number says nothing about a topic; a lone ideograph is a word.
  const spelling = filter.englishOnly ? /^[a-z]{2,}$/ : /\p{L}.|.\p{L}|\p{sc=Han}/u;
  const isWord = wordFlags(descriptions, (word) => spelling.test(word));
  const content = keepWords(dropStopWords(descriptions), () => isWord);
  const isLongEnough = (index: number): boolean =>
    lengthOf(descriptions, index) > 0 && lengthOf(content, index) >= filter.minWords;
  const described = [...tags.keys()].filter(isLongEnough);

  const apisPerTag = tally(described.flatMap((index) => tags[index]));
  const labels = tags.map((own) => own.filter((tag) => (apisPerTag.get(tag) ?? 0) >= filter.minApisPerTag));
  const { isKept, commonWords, rareWords } = chooseVocabulary(content, described, labels, filter);
  const kept = keepWords(content, () => isKept);

  const causeOf = (index: number): LeftOutReason | undefined => {
    if (lengthOf(descriptions, index) === 0) return "no-description";
    if (!isLongEnough(index)) return "short-description";
    if (tags[index].length === 0) return "no-tags";
    if (labels[index].length === 0) return "rare-tags";
    return lengthOf(kept, index) === 0 ? "no-words" : undefined;
  };
  const texts = labels.map((own, index) => ({ tokens: wordsOf(kept, index), labels: own, leftOut: causeOf(index) }));
  const rareTags = new Set(tags.flat()).size - new Set(labels.flat()).size;
  return { texts, commonWords, rareWords, rareTags };
}

function chooseVocabulary(
  content: NumberedTexts,
  described: number[],
  labels: string[][],
  filter: CorpusFilter,
): { isKept: Uint8Array; commonWords: string[]; rareWords: number } {
  const { words, starts, tokens } = content;
  const [apis, lastSeen] = [new Int32Array(words.length), new Int32Array(words.length).fill(-1)];
  described.forEach((text) => {
    for (let at = starts[text]; at < starts[text + 1]; at++) {
      if (lastSeen[tokens[at]] !== text) apis[tokens[at]]++;
      lastSeen[tokens[at]] = text;
    }
  });
  const isKept = wordFlags(content, (_, word) => apis[word] >= filter.minApisPerWord);
  const frequent = [...words.keys()].filter((word) => isKept[word]);
  frequent.sort((a, b) => apis[b] - apis[a] || (words[a] < words[b] ? -1 : 1));
  const common =
    filter.dropCommonest === "boilerplate"
      ? boilerplateWords(
          described.map((text) => ({ tokens: tokens.subarray(starts[text], starts[text + 1]), labels: labels[text] })),
          frequent,
          apis,
        )
      : frequent.slice(0, filter.dropCommonest);
  for (const word of common) isKept[word] = 0;
  const used = apis.reduce((count, uses) => count + Number(uses > 0), 0);
  return { isKept, commonWords: common.map((word) => words[word]), rareWords: used - frequent.length };
}
