import { groupBy, unique } from "../../collections.js";
import { singular } from "../../text/singular.js";
import type { WordNet } from "../references/wordnet.js";
import { abbreviates, acronymsOf, LONGEST_ABBREVIATION, root } from "./forms.js";
import type { FoldedTag } from "./tag-use.js";
import {
  DOUBTFUL,
  EVEN,
  isListed,
  LIKELY,
  PLAUSIBLE,
  PROBABLE,
  type SpellingKnowledge,
  shareSense,
  UNLIKELY,
  type Variant,
} from "./variant.js";

/** Bare initials are worth a question only for a phrase on this many APIs. */
const ESTABLISHED = 4;

export function acronyms(tags: FoldedTag[], { use, wordNet }: SpellingKnowledge): Variant[] {
  const byKey = groupBy(tags, ({ key }) => key);
  const shortFormsOf = (acronym: string): FoldedTag[] => [
    ...(byKey.get(acronym) ?? []),
    // The S of "DNS" stands for a word, which "Domain Names" lacks.
    ...(byKey.get(`${acronym}s`) ?? []).filter((tag) => !use.isInitialism(tag, tag.key)),
  ];
  return tags.flatMap((other) =>
    unique(acronymsOf(other.words))
      .flatMap(shortFormsOf)
      .filter((tag) => tag !== other && !other.words.includes(tag.key))
      .flatMap((tag) => {
        // Many phrases have the same two initials, and most of them are on some API that says "AI".
        const isTelling = singular(tag.key).length > 2;
        const isAttested =
          shareSense(tag.key, other.key, wordNet) ||
          use.names(tag, other) ||
          (isTelling && use.mentions(other, tag.key) > 0);
        const isPaired = use.sharedApis(tag, other) > 0;
        const needsReview = !isAttested && !isPaired && !isTelling;
        if (needsReview && other.uses < ESTABLISHED) return [];
        const prior = (isAttested ? LIKELY : isTelling ? PLAUSIBLE : DOUBTFUL) + (isPaired ? PROBABLE : EVEN);
        return { tag, other, reason: "an acronym", prior, standsFor: true, needsReview };
      }),
  );
}

export function abbreviations(tags: FoldedTag[], { use, wordNet }: SpellingKnowledge): Variant[] {
  const phrases = tags.filter(({ key, words }) => key !== "" && words.join("") === key && !/[\d+#]/.test(key));
  const singularOf = (tag: FoldedTag, word: string): string =>
    /^[a-z]{2}s$/.test(word) && wordNet?.has(word) === false && !use.isInitialism(tag, word)
      ? word.slice(0, 2)
      : singular(word);
  const singulars = phrases.map((tag) => ({ tag, words: tag.words.map((word) => singularOf(tag, word)) }));
  const variants: Variant[] = [];
  const priorOf = (tag: FoldedTag, short: string, long: string): number => {
    // "Models" is no short form of "Modeling", nor the prefix in "trans-regulatory element" of anything.
    const isPrefix = tag.spellings.some((text) => /\s/.test(text) && new RegExp(`${short}s?-`, "i").test(text));
    if (root(short) === root(long) || isPrefix) return -Infinity;
    const isWord = wordNet ? wordNet.has(short) && /[aeiouy]/.test(short) : use.mentions(tag, short) > 0;
    // APIs tagged "docs" mostly write "documents", but those tagged "car" do not write "career".
    const spellsOut = (): boolean => use.mentions(tag, long) > 0.2 + 2 * use.mentions(tag, short);
    const isKnown = shareSense(short, long, wordNet);
    if (!long.startsWith(short)) {
      if (isKnown) return LIKELY + PROBABLE;
      if (!isWord && tag.words.includes(short) && isInitialsOfCompound(short, long, wordNet)) return PLAUSIBLE;
      const isName = (): boolean => use.mentions(tag, short) > 0 || use.isInitialism(tag, short);
      const standsAlone = isWord || short.length < 3 || (isName() && !spellsOut());
      return standsAlone ? -Infinity : PLAUSIBLE;
    }
    // "javascript" is built on "java", which is no short form of it. "Education" is not built on "edu".
    const rest = long.slice(short.length);
    if (rest.length > 3 && isListed(rest, wordNet) && (isWord || !isListed(long, wordNet))) return -Infinity;
    const isInitialism = use.isInitialism(tag, short);
    if (isKnown && !isInitialism) return PLAUSIBLE;
    if (isWord || isInitialism) return spellsOut() ? EVEN : UNLIKELY + PLAUSIBLE;
    return spellsOut() ? PROBABLE : PLAUSIBLE;
  };
  // A short form keeps its long form's initials, and its first word up to the last vowel.
  const startOf = (words: string[], letters: number): string =>
    `${words.map((word) => word[0]).join("")} ${words[0].slice(0, letters)}`;
  const byStart = [1, 2, 3].map((letters) => groupBy(singulars, ({ words }) => startOf(words, letters)));
  for (const { tag, words: shorts } of singulars) {
    if (shorts.every((word) => word.length > LONGEST_ABBREVIATION)) continue;
    const letters = Math.min(3, shorts[0].replace(/(?<=.)[^aeiou]*$/, "").length);
    for (const { tag: other, words: longs } of byStart[letters - 1].get(startOf(shorts, letters)) ?? []) {
      if (other.key.length < tag.key.length + 2) continue;
      if (!shorts.every((short, at) => short === longs[at] || abbreviates(short, longs[at]))) continue;
      const priors = shorts.map((short, at) => (short === longs[at] ? LIKELY : priorOf(tag, short, longs[at])));
      // The other words of a phrase vouch for the short one; two letters alone could stand for anything.
      const prior = Math.min(...priors) + (shorts.length > 1 ? LIKELY : tag.key.length < 3 ? DOUBTFUL : 0);
      if (prior > -Infinity) variants.push({ tag, other, reason: "an abbreviation", prior, standsFor: true });
    }
  }
  return variants;
}

/** "db" for "database". */
function isInitialsOfCompound(short: string, long: string, wordNet?: WordNet): boolean {
  const startsSecondWord = (letter: string, at: number): boolean =>
    letter === short[1] && [long.slice(0, at), long.slice(at)].every((part) => part.length > 3 && wordNet?.has(part));
  return short.length === 2 && [...long].some(startsSecondWord);
}
