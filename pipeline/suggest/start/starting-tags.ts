import { tally } from "../../collections.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import type { SuggestedTag } from "../suggester.js";
import { mentionsIn, type TagMention } from "../text/mentions.js";
import type { ApiWords } from "../text/words.js";

/** A tag that no API has yet: a concept of an imported vocabulary, or a key phrase. */
export interface StartingTag {
  labels: string[];
  /** Between 0 and 1: how much it is to be trusted as a tag. */
  salience: number;
  /** A vocabulary's concept stands even inside a longer one, where a key phrase gives way. */
  isConcept: boolean;
}

/** Between 0 and 1: a text is about what its name says, what it says first, and what it repeats. */
export function prominenceOf({ count, first, inName }: TagMention): number {
  const logOdds = -2.5 + (inName ? 1.2 : 0) + (count ? 18 / (12 + first) + Math.log(count) : 0);
  return 1 / (1 + Math.exp(-logOdds));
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

/** Returns a function that suggests the starting tags a text spells out. Nothing can be learnt of them but their names. */
export function startingTagFinder(tags: readonly StartingTag[], chance: number): (words: ApiWords) => SuggestedTag[] {
  const matcher = new LabelMatcher(tags.map(({ labels }) => labels));
  return (words) => {
    const found = [...mentionsIn(matcher, words)]
      .map(([tag, mention]) => ({
        tag,
        mention,
        score: chance * prominenceOf(mention) * Math.sqrt(tags[tag].salience),
      }))
      .sort((a, b) => b.score - a.score || b.mention.words.length - a.mention.words.length);
    // "self assessment" leaves nothing for "self" to say.
    const isPartOf = (part: TagMention, whole: TagMention) =>
      whole.words.length > part.words.length &&
      whole.count >= part.count &&
      part.words.every((word) => whole.words.includes(word));
    return found
      .filter(({ tag, mention }) => tags[tag].isConcept || !found.some((other) => isPartOf(mention, other.mention)))
      .map(({ tag, mention, score }) => ({ tag, score, words: mention.words }));
  };
}
