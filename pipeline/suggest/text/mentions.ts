import { obtain } from "../../collections.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { waysToPart } from "../../text/label-words.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import type { ApiWords, Words } from "./words.js";

/** Where a text spells out one of a tag's labels. */
export interface TagMention {
  count: number;
  /** The position of the first one among all the description's words, or -1 when only the name has one. */
  first: number;
  inName: boolean;
  /** As the text has them. */
  words: string[];
}

const matchers = new WeakMap<string[][], LabelMatcher>();

/** One for each list of labels, since a matcher takes time to make and gets quicker with use. */
export function matcherOf(labels: string[][]): LabelMatcher {
  return obtain(matchers, labels, () => new LabelMatcher(labels));
}

function addMentions(mentions: Map<number, TagMention>, matcher: LabelMatcher, { all }: Words, inName: boolean): void {
  const typed: string[] = [];
  const keys: string[] = [];
  for (let at = 0; at < all.length; at++) {
    typed.push(all[at].typed);
    keys.push(all[at].key);
  }
  const onLabel = (tag: number, from: number, to: number) => {
    let mention = mentions.get(tag);
    if (!mention) {
      mention = { count: 0, first: inName ? -1 : from, inName, words: typed.slice(from, to) };
      mentions.set(tag, mention);
    }
    if (inName) mention.inName = true;
    else mention.count++;
  };
  for (let from = 0; from < all.length; from++) {
    const form = all[from];
    if (form.matcher === matcher.mark && !form.beginsLabel) continue;
    form.matcher = matcher.mark;
    form.beginsLabel = matcher.visitFrom(typed, keys, from, onLabel);
  }
}

export function mentionsIn(matcher: LabelMatcher, { name, description }: ApiWords): Map<number, TagMention> {
  const mentions = new Map<number, TagMention>();
  addMentions(mentions, matcher, description, false);
  addMentions(mentions, matcher, name, true);
  return mentions;
}

/** The stems of each distinct way to write the labels: "eCommerce" and "FileSharing" have two each. */
export function labelStems(labels: readonly string[]): string[][] {
  const distinct = new Map<string, string[]>();
  const add = (words: string[]) => {
    const stems = words.filter((word) => !isStopWord(word)).map(stem);
    if (stems.length) distinct.set(stems.join(" "), stems);
  };
  for (const label of labels) waysToPart(label).forEach(add);
  return [...distinct.values()];
}

/** Between 0 and 1: a text is about what its name says, what it says first, and what it repeats. */
export function prominenceOf({ count, first, inName }: TagMention): number {
  const logOdds = -2.5 + (inName ? 1.2 : 0) + (count ? 18 / (12 + first) + Math.log(count) : 0);
  return 1 / (1 + Math.exp(-logOdds));
}
