import { stem } from "./stem.js";
import { isStopWord } from "./stop-words.js";
import { tokenize } from "./tokens.js";

/** The stems of a text's words, in order, without stop words. Porter's final "i" goes: "financial" meets "finance". */
export function contentStems(text: string): string[] {
  const stems: string[] = [];
  for (const word of tokenize(text)) {
    if (isStopWord(word)) continue;
    const stemmed = stem(word);
    stems.push(stemmed.length > 4 && stemmed.endsWith("i") ? stemmed.slice(0, -1) : stemmed);
  }
  return stems;
}
