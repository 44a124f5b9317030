import { isStopWord } from "../text/stop-words.js";
import { termKey } from "../text/term-key.js";
import { conceptsByKey, type Ontology } from "./ontology.js";

export interface Mention {
  /** Offsets in UTF-16 code units, as `String.prototype.slice` takes them. */
  start: number;
  end: number;
  concept: string;
}

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:\+\+|#)?/gu;
const WITHIN_LABEL = /^(?:[ \-./'’]| ?& ?)$/;
const MAX_LABEL_WORDS = 6;

/** Where a text names known concepts, in any case and number. The longest label wins, and none overlap. */
export function findMentions(text: string, concepts: Ontology["concepts"]): Mention[] {
  const known = conceptsByKey(concepts);
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({ start: index, end: index + word.length }));
  const mentions: Mention[] = [];
  for (const [first, { start }] of words.entries()) {
    if (start < (mentions.at(-1)?.end ?? 0)) continue;
    let longest: Mention | undefined;
    for (const [extra, { start: next, end }] of words.slice(first, first + MAX_LABEL_WORDS).entries()) {
      if (extra > 0 && !WITHIN_LABEL.test(text.slice(words[first + extra - 1].end, next))) break;
      const written = text.slice(start, end);
      const concept = known.get(termKey(written));
      // "IT" and "US" are concepts only in capitals.
      const isFunctionWord = isStopWord(written.toLowerCase()) && !/^\p{Lu}{2,}$/u.test(written);
      if (concept && !isFunctionWord) longest = { start, end, concept };
    }
    if (longest) mentions.push(longest);
  }
  return mentions;
}
