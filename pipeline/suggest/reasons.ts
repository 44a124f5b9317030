import { largest, type SparseVector } from "../maths/sparse.js";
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
  weightAt: (entry: number) => number,
  { stems }: TextIndex,
): string[] {
  const amounts: number[] = [];
  for (let entry = 0; entry < vector.columns.length; entry++) amounts.push(weightAt(entry) * vector.values[entry]);
  const strongest = largest(amounts, MOST_WORDS + (mention?.words.length ?? 0));
  const named = mention?.words.filter((word) => !isStopWord(word)) ?? [];
  const said = named.map((word) => stem(word));
  for (const entry of strongest) {
    if (named.length >= MOST_WORDS || amounts[entry] < WORD_SHARE * amounts[strongest[0]]) break;
    const own = stems[vector.columns[entry]];
    if (!said.includes(own)) named.push(typedForm(words, own));
  }
  return named;
}
