import { createRequire } from "node:module";
import { obtain, tally } from "../collections.js";

const ENGLISH = new Set(
  `a about above across after again against all almost along already also although always am among an and another any
  anyone anything anywhere are aren around as at be became because become becomes been before behind being below beside
  besides between beyond both but by can cannot could couldn d did didn do does doesn doing don done down during e each eg
  either else enough etc even ever every everyone everything few for from further g get gets got had hadn has hasn have
  haven having he hence her here hers herself him himself his how however i ie if in instead into is isn it its itself just
  least less let lets like ll m made make makes many may me might more most much must my myself neither never no none nor
  not nothing now of off often on once one only onto or other others otherwise our ours ourselves out over own per perhaps
  quite rather re s same several shall she should shouldn since so some someone something sometimes still such t than that
  the their theirs them themselves then there thereby therefore these they this those though through throughout thus to
  together too toward towards under unless until up upon us ve very via was wasn we well were weren what whatever when
  whenever where whereas wherever whether which while who whoever whom whose why will with within without would wouldn yet
  you your yours yourself`.split(/\s+/),
);

/** Running text in any language has at least this share of stop words. */
const TELLING_SHARE = 0.15;
const TELLING_WORDS = 3;
/** A language counts as one of a collection's when this share of the texts is plainly written in it. */
const LANGUAGE_SHARE = 0.01;

/** Whether a token is an English function word. For a collection that may hold other languages, see `dropStopWords`. */
export function isStopWord(word: string): boolean {
  return ENGLISH.has(word);
}

/**
 * Each text without English stop words and those of its own language. One language's stop word is another's subject
 * ("war", "car", "tag"), so the lists are never pooled.
 */
export function dropStopWords(texts: readonly (readonly string[])[]): string[][] {
  const kept = texts.map((tokens) => tokens.filter((token) => !ENGLISH.has(token)));
  const doubtful = [...texts.keys()].filter((index) => kept[index].length > texts[index].length * (1 - TELLING_SHARE));
  if (doubtful.length === 0) return kept;

  const languagesOf = foreignStopWords();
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
