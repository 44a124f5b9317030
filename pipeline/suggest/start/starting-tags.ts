import { tally } from "../../collections.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { mentionsIn, prominenceOf, type TagMention } from "../text/mentions.js";
import type { ApiWords } from "../text/words.js";

export interface KeyPhrase {
  label: string;
  /** From 1 for the catalogue's most telling phrase down towards 0. */
  salience: number;
}

/** A few tags are little evidence that the vocabulary is complete. */
const PRIOR_TAGGINGS = 20;

/**
 * The Good-Turing chance that the next tag given is one that no API has yet; 1 for an untagged catalogue.
 * It goes by the tags as imported: accepted suggestions repeat each other, and would soon drive it down.
 */
export function chanceOfNewTag(typedTags: readonly string[][]): number {
  const taggings = typedTags.flat();
  const usedOnce = [...tally(taggings).values()].filter((uses) => uses === 1).length;
  return (usedOnce + PRIOR_TAGGINGS) / (taggings.length + PRIOR_TAGGINGS);
}

/** Key phrases are for a catalogue that came mostly untagged, unless the tags that it has cover nearly everything. */
export function wantsKeyPhrases(typedTags: readonly string[][]): boolean {
  return typedTags.filter((tags) => tags.length > 0).length < typedTags.length / 2 && chanceOfNewTag(typedTags) >= 0.1;
}

/** Returns a function that suggests the key phrases that a text spells out. */
export function phraseFinder(
  phrases: readonly KeyPhrase[],
  chance: number,
): (words: ApiWords) => { label: string; score: number; words: string[] }[] {
  const matcher = new LabelMatcher(phrases.map(({ label }) => [label]));
  return (words) => {
    const found = [...mentionsIn(matcher, words)]
      .map(([tag, mention]) => ({
        tag,
        mention,
        score: chance * prominenceOf(mention) * Math.sqrt(phrases[tag].salience),
      }))
      .sort((a, b) => b.score - a.score || b.mention.words.length - a.mention.words.length);
    // "self assessment" leaves nothing for "self" to say.
    const isPartOf = (part: TagMention, whole: TagMention) =>
      whole.words.length > part.words.length &&
      whole.count >= part.count &&
      part.words.every((word) => whole.words.includes(word));
    return found
      .filter(({ mention }) => !found.some((other) => isPartOf(mention, other.mention)))
      .map(({ tag, mention, score }) => ({ label: phrases[tag].label, score, words: mention.words }));
  };
}
