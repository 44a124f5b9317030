import { evenSample, tally } from "../../collections.js";
import { dropStopWords } from "../../text/drop-stop-words.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";
import type { ApiText } from "./words.js";

/** Stop words are common, so a sample shows them. */
const TEXTS_SAMPLED = 1000;
const CHARACTERS_SAMPLED = 2000;

/** The stems that, in most of the texts that have them, are stop words of a language other than English. */
export function foreignStopStems(texts: readonly ApiText[]): string[] {
  const tokens = evenSample(texts, TEXTS_SAMPLED).map(({ description }) =>
    tokenize(description.slice(0, CHARACTERS_SAMPLED)),
  );
  const textsWithStem = (lists: string[][]) =>
    tally(lists.flatMap((words) => [...new Set(words.filter((word) => !isStopWord(word)).map((word) => stem(word)))]));
  const kept = textsWithStem(dropStopWords(tokens));
  return [...textsWithStem(tokens)].flatMap(([word, count]) => ((kept.get(word) ?? 0) < count / 2 ? [word] : []));
}
