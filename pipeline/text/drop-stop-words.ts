import { createRequire } from "node:module";
import { obtain, remembering, tally } from "../collections.js";
import { keepWords, lengthOf, type NumberedTexts, wordFlags, wordsOf } from "./numbered-texts.js";
import { isStopWord } from "./stop-words.js";
import { NOT_ASCII } from "./tokens.js";

/** Running text in any language has at least this share of stop words. */
const TELLING_SHARE = 0.15;
const TELLING_WORDS = 3;
/** A language counts as one of a collection's when this share of the texts is plainly written in it. */
const LANGUAGE_SHARE = 0.01;

/** A script that names its language, however few stop words a text has. Japanese has Han characters too, so it is first. */
const OWN_SCRIPTS: [RegExp, string][] = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, "jpn"],
  [/\p{sc=Hangul}/u, "kor"],
  [/\p{sc=Han}/u, "zho"],
  [/\p{sc=Thai}/u, "tha"],
  [/\p{sc=Hebrew}/u, "heb"],
  [/\p{sc=Greek}{2}/u, "ell"],
];

/**
 * Each text without English stop words and those of its own language. One language's stop word is another's subject
 * ("war", "car", "tag"), so the lists are never pooled.
 */
export function dropStopWords(texts: NumberedTexts): NumberedTexts {
  const notEnglish = wordFlags(texts, (word) => !isStopWord(word));
  let kept = keepWords(texts, () => notEnglish);
  const all = [...Array(texts.starts.length - 1).keys()];
  const doubtful = all.filter((text) => lengthOf(kept, text) > lengthOf(texts, text) * (1 - TELLING_SHARE));
  if (doubtful.length === 0) return kept;

  const languagesOf = foreignStopWords(new Set(texts.words));
  const keptInLanguage = remembering((language) =>
    wordFlags(texts, (word) => !languagesOf.get(word)?.includes(language)),
  );
  const keptIn = (language?: string): Uint8Array => (language ? keptInLanguage(language) : notEnglish);
  const byScript = new Map(
    doubtful.flatMap((text) => {
      const letters = wordsOf(kept, text).join("");
      const found = NOT_ASCII.test(letters) && OWN_SCRIPTS.find(([script]) => script.test(letters));
      return found ? [[text, found[1]]] : [];
    }),
  );
  if (byScript.size > 0) kept = keepWords(kept, (text) => keptIn(byScript.get(text)));
  const hitsIn = (text: number): [string, number][] => {
    const found = new Set(wordsOf(kept, text).filter((word) => languagesOf.has(word)));
    return [...tally([...found].flatMap((word) => languagesOf.get(word) ?? []))].sort((a, b) => b[1] - a[1]);
  };
  const plain = doubtful.flatMap((text) => {
    const [language, hits] = hitsIn(text)[0] ?? ["", 0];
    return hits >= TELLING_WORDS && hits >= TELLING_SHARE * new Set(wordsOf(texts, text)).size ? [language] : [];
  });
  const spoken = new Set(
    [...tally(plain)].filter(([, count]) => count >= LANGUAGE_SHARE * all.length).map(([name]) => name),
  );
  if (spoken.size === 0) return kept;

  return keepWords(kept, (text) => {
    const [language, hits] = hitsIn(text).find(([name]) => spoken.has(name)) ?? ["", 0];
    return keptIn(hits > new Set(wordsOf(texts, text).filter(isStopWord)).size ? language : undefined);
  });
}

/** The languages, other than English, in which each of the words is a stop word. The lists are loaded on first use. */
function foreignStopWords(words: Set<string>): Map<string, string[]> {
  const foreign = new Map<string, string[]>();
  const lists: Record<string, unknown> = createRequire(import.meta.url)("stopword");
  for (const [language, listed] of Object.entries(lists)) {
    if (!Array.isArray(listed) || language === "eng" || language === "_123") continue;
    for (const word of new Set(listed.filter((each) => words.has(each))))
      obtain(foreign, word, () => []).push(language);
  }
  return foreign;
}
