import { evenSample, tally } from "../../collections.js";
import { dropStopWords } from "../../text/drop-stop-words.js";
import { type NumberedTexts, numberTexts, wordsOf } from "../../text/numbered-texts.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import type { ApiText } from "./words.js";

/** Stop words are common, so a sample shows them. */
const TEXTS_SAMPLED = 1000;
const CHARACTERS_SAMPLED = 2000;

/** The stems that, in most of the texts that have them, are stop words of a language other than English. */
export function foreignStopStems(texts: readonly ApiText[]): string[] {
  const sample = evenSample(texts, TEXTS_SAMPLED).map(({ description }) => description.slice(0, CHARACTERS_SAMPLED));
  const tokens = numberTexts(sample);
  const stemsIn = (words: string[]) => [
    ...new Set(words.filter((word) => !isStopWord(word)).map((word) => stem(word))),
  ];
  const textsWithStem = (numbered: NumberedTexts) =>
    tally(sample.flatMap((_, text) => stemsIn(wordsOf(numbered, text))));
  const kept = textsWithStem(dropStopWords(tokens));
  return [...textsWithStem(tokens)].flatMap(([word, count]) => ((kept.get(word) ?? 0) < count / 2 ? [word] : []));
}
