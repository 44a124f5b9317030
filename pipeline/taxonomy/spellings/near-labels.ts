import { lossyAsciiTag } from "../../text/ascii-tag.js";
import { labelKey } from "../../text/label-key.js";
import { labelWords } from "../../text/label-words.js";
import type { WordNet } from "../references/wordnet.js";
import { acronymsOf } from "./forms.js";

const END_LETTERS = 3;
/** Spellings that are cut into words differently are at most a slip and a plural apart. */
const LENGTH_GAPS = [-3, -2, -1, 0, 1, 2, 3];

/** Either end of a key, with its length. One slip leaves one end as it was. */
const endsOf = (key: string, gap = 0): string[] => [
  `${key.length + gap}<${key.slice(0, END_LETTERS)}`,
  `${key.length + gap}>${key.slice(-END_LETTERS)}`,
];

/**
 * Gives a quick test of whether any rule could take a known label for one of the tags. Nearly all of a large thesaurus
 * is phrases that share neither a tag's initials nor an end of it, and so are spared the rules.
 */
export function nearAnyOf(tags: Iterable<string>, wordNet?: WordNet): (label: string) => boolean {
  const marks = new Set<string>();
  for (const tag of tags) {
    const key = labelKey(tag);
    const ends = LENGTH_GAPS.flatMap((gap) => endsOf(key, gap));
    for (const mark of [key, key.replace(/s$/, ""), ...acronymsOf(labelWords(tag)), ...ends]) marks.add(mark);
  }
  return (label) => {
    const [key, words] = [labelKey(label), labelWords(label)];
    if (words.length < 2 || lossyAsciiTag(label) !== undefined) return true;
    return (
      [...acronymsOf(words), ...endsOf(key)].some((mark) => marks.has(mark)) ||
      wordNet?.has(key.replace(/s$/, "")) === true ||
      wordNet?.has(key) === true
    );
  };
}
