import { evenSample, tally, unique } from "../../collections.js";
import { dropStopWords } from "../../text/drop-stop-words.js";
import { keepWords, type NumberedTexts, numberTexts, wordFlags, wordsOf } from "../../text/numbered-texts.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import type { ApiText } from "./words.js";

/** Stop words are common, so a sample shows them. */
const TEXTS_SAMPLED = 1000;
const CHARACTERS_SAMPLED = 2000;

/** The stems that, in most of the texts that have them, are stop words of a language other than English. */
export function foreignStopStems(texts: readonly ApiText[]): string[] {
  const sample = evenSample(texts, TEXTS_SAMPLED).map(({ description }) => description.slice(0, CHARACTERS_SAMPLED));
  const all = numberTexts(sample);
  const notEnglish = wordFlags(all, (word) => !isStopWord(word));
  const [content, kept] = [keepWords(all, () => notEnglish), dropStopWords(all)];
  if (kept.tokens.length === content.tokens.length) return [];
  const textsWithStem = (numbered: NumberedTexts) =>
    tally(sample.flatMap((_, text) => unique(wordsOf(numbered, text).map(stem))));
  const keptIn = textsWithStem(kept);
  return [...textsWithStem(content)].flatMap(([word, count]) => ((keptIn.get(word) ?? 0) < count / 2 ? [word] : []));
}
