import { createRequire } from "node:module";
import { obtain, tally } from "../collections.js";
import { isStopWord } from "./stop-words.js";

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
export function dropStopWords(texts: readonly (readonly string[])[]): string[][] {
  const kept = texts.map((tokens) => tokens.filter((token) => !isStopWord(token)));
  const doubtful = [...texts.keys()].filter((index) => kept[index].length > texts[index].length * (1 - TELLING_SHARE));
  if (doubtful.length === 0) return kept;

  const languagesOf = foreignStopWords();
  for (const index of doubtful) {
    const text = kept[index].join("");
    const [, language] = OWN_SCRIPTS.find(([script]) => script.test(text)) ?? [];
    if (language) kept[index] = kept[index].filter((token) => !languagesOf.get(token)?.includes(language));
  }
  const hitsIn = (tokens: readonly string[]): [string, number][] =>
    [...tally([...new Set(tokens)].flatMap((token) => languagesOf.get(token) ?? []))].sort((a, b) => b[1] - a[1]);
  const plain = doubtful.flatMap((index) => {
    const [language, hits] = hitsIn(kept[index])[0] ?? ["", 0];
    return hits >= Math.max(TELLING_WORDS, TELLING_SHARE * new Set(texts[index]).size) ? [language] : [];
  });
  const spoken = new Set(
    [...tally(plain)].filter(([, count]) => count >= LANGUAGE_SHARE * texts.length).map(([name]) => name),
  );
  if (spoken.size === 0) return kept;

  return kept.map((tokens, index) => {
    const [language, hits] = hitsIn(tokens).find(([name]) => spoken.has(name)) ?? ["", 0];
    const englishHits = new Set(texts[index].filter(isStopWord)).size;
    return hits > englishHits ? tokens.filter((token) => !languagesOf.get(token)?.includes(language)) : tokens;
  });
}

let foreign: Map<string, string[]> | undefined;

/** The languages, other than English, in which each word is a stop word. Loaded on first use. */
function foreignStopWords(): Map<string, string[]> {
  if (foreign) return foreign;
  foreign = new Map();
  const lists: Record<string, unknown> = createRequire(import.meta.url)("stopword");
  for (const [language, words] of Object.entries(lists)) {
    if (!Array.isArray(words) || language === "eng" || language === "_123") continue;
    for (const word of new Set<string>(words)) obtain(foreign, word, () => []).push(language);
  }
  return foreign;
}
