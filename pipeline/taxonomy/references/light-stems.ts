import { singular } from "../../text/singular.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";

/** The endings that leave a word its subject: "mapping", "hosted", "financial". */
const HARMLESS_ENDING = /(?:ing|ed|ial)s?$/;

/**
 * A text's words, in order, without stop words or inflections. Full stemming would make one word of "recipe" and
 * "recipient", or of "community" and "communication", and put each under the parent of the other.
 */
export function lightStems(text: string): string[] {
  const stems: string[] = [];
  for (const word of tokenize(text)) {
    if (isStopWord(word)) continue;
    const base = HARMLESS_ENDING.test(word) ? stem(word) : singular(word);
    stems.push(base.length > 4 ? base.replace(/[eiy]$/, "") : base);
  }
  return stems;
}
