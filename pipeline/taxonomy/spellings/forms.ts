import { distance } from "fastest-levenshtein";
import { remembering } from "../../collections.js";
import { singular } from "../../text/singular.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";

/** British spellings and what stands for them in American ones. Both sides of a comparison are rewritten alike. */
const REGIONAL: [RegExp, string][] = [
  [/(?<=.{3})is(e|er|ed|ing|ation)$/, "iz$1"],
  [/(?<=.{3})ys(e|er|ed|ing)$/, "yz$1"],
  [/(?<=.{3})our(|ite|hood|al|ing)$/, "or$1"],
  [/(?<=.{2}[tb])re$/, "er"],
  [/(?<=.{3})ogue$/, "og"],
  [/(?<=.{3})ence$/, "ense"],
  [/(?<=.{3})ell(ing|er|ed)$/, "el$1"],
  [/gramme$/, "gram"],
];

const ANY_REGIONAL = new RegExp(REGIONAL.map(([ending]) => ending.source).join("|"));

/** The word less its plural ending and its regional spelling. */
export const baseForm = remembering((word) => {
  const one = singular(word);
  return ANY_REGIONAL.test(one) ? REGIONAL.reduce((form, rule) => form.replace(...rule), one) : one;
});

/** Porter's stem, less the endings it leaves behind: "financial" and "finance" give "financ". */
export const root = remembering((word) =>
  stem(singular(word))
    .replace(/(?<=.{4})(?:i|(?<!e)er)$/, "")
    .replace(/(?<=.{4})e$/, ""),
);

/** How the word sounds, as far as spelling slips go. */
export function soundOf(word: string): string {
  return word.replaceAll("ph", "f").replaceAll("ck", "k").replace(/(.)\1/g, "$1");
}

/** Hashes of the word and of each way to drop one letter of it. Words one slip apart have one of these in common. */
export function deletionHashes(word: string): number[] {
  const hashes: number[] = [];
  for (let dropped = 0; dropped <= word.length; dropped++) {
    let hash = 0;
    for (let at = 0; at < word.length; at++)
      if (at !== dropped) hash = (Math.imul(hash, 1009) + word.charCodeAt(at)) | 0;
    // Thirty bits are a small integer to the engine, which then allocates nothing.
    hashes.push(hash & 0x3fffffff);
  }
  return hashes;
}

/** Whether one letter added, dropped, changed or swapped with the next turns one into the other. */
export function isOneSlipApart(first: string, second: string): boolean {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  const swapped = first.slice(0, at) + first.charAt(at + 1) + first.charAt(at) + first.slice(at + 2);
  // Another first letter makes another word: "ebooks", "email".
  return swapped === second || (at > 0 && distance(first, second) === 1);
}

export function isAnagram(first: string, second: string): boolean {
  return [...first].sort().join("") === [...second].sort().join("");
}

/** The initials of a phrase, with its small words ("IoT") and without them ("USA"). */
export function acronymsOf(words: string[]): string[] {
  return [words, words.filter((word) => !isStopWord(word))]
    .filter((kept) => kept.length > 1)
    .map((kept) => kept.map((word) => word[0]).join(""));
}

export const LONGEST_ABBREVIATION = 7;

/** Whether `short` is the start of `long`, then perhaps some of its later consonants: "info", "govt", "mgmt". */
export function abbreviates(short: string, long: string): boolean {
  if (
    short.length < 2 ||
    short.length > LONGEST_ABBREVIATION ||
    long.length < short.length + (short.length === 3 ? 2 : 3)
  )
    return false;
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  let from = shared;
  for (let at = shared; at < short.length; at++) {
    const letter = short[at];
    from = long.indexOf(letter, from) + 1;
    if (from === 0 || "aeiou".includes(letter)) return false;
  }
  return shared > 0;
}
