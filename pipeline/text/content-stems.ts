import { remembering } from "../collections.js";
import { lightStem } from "./stem.js";
import { isStopWord } from "./stop-words.js";
import { tokenize } from "./tokens.js";

/** The light stems of a text's words, in order, without stop words. */
export function contentStems(text: string): string[] {
  const stems: string[] = [];
  for (const word of tokenize(text)) if (!isStopWord(word)) stems.push(lightStem(word));
  return stems;
}

/** The same for a word or a label, which comes up again and again. */
export const stemsOfTerm: (term: string) => readonly string[] = remembering(contentStems);
