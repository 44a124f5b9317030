import type { SparseVector } from "../maths/sparse.js";
import { stem } from "../text/stem.js";
import { isStopWord } from "../text/stop-words.js";
import type { TagMention } from "./text/mentions.js";
import type { TextIndex } from "./text/text-index.js";
import { type ApiWords, typedForm } from "./text/words.js";

const MOST_WORDS = 5;
/** A word is named when it gives at least this share of what the strongest word gives. */
const WORD_SHARE = 0.15;

/** The words that speak for a tag, as the text has them: the tag's own label first, then by what they add. */
export function reasonWords(
  { words, vector }: { words: ApiWords; vector: SparseVector },
  mention: TagMention | undefined,
  weightOf: (word: number) => number,
  { stems }: TextIndex,
): string[] {
  const support: { word: number; amount: number }[] = [];
  for (let entry = 0; entry < vector.columns.length; entry++) {
    const amount = weightOf(vector.columns[entry]) * vector.values[entry];
    if (amount > 0) support.push({ word: vector.columns[entry], amount });
  }
  support.sort((a, b) => b.amount - a.amount);
  const named = mention?.words.filter((word) => !isStopWord(word)) ?? [];
  const said = named.map((word) => stem(word));
  for (const { word, amount } of support) {
    if (named.length >= MOST_WORDS || amount < WORD_SHARE * support[0].amount) break;
    if (!said.includes(stems[word])) named.push(typedForm(words, stems[word]));
  }
  return named;
}
