import { largest, type SparseVector } from "../maths/sparse.js";
import { stem } from "../text/stem.js";
import { isStopWord } from "../text/stop-words.js";
import { newValues } from "./text/blocks.js";
import type { TagMention } from "./text/mentions.js";
import type { TextIndex } from "./text/text-index.js";
import { type ApiWords, typedForm } from "./text/words.js";

const MOST_WORDS = 5;
/** A word is named when it gives at least this share of what the strongest word gives. */
const WORD_SHARE = 0.15;

/**
 * The words that speak for a tag, as the text has them: the tag's own label first, then by what they add. `weights`
 * has one for each entry of the vector.
 */
export function reasonWords(
  { words, vector }: { words: ApiWords; vector: SparseVector },
  mention: TagMention | undefined,
  weights: Float32Array,
  { stems, ids }: TextIndex,
): string[] {
  const amounts = newValues(weights.length);
  for (let entry = 0; entry < amounts.length; entry++) amounts[entry] = weights[entry] * vector.values[entry];
  const strongest = largest(amounts, MOST_WORDS + (mention?.words.length ?? 0));
  const named = mention?.words.filter((word) => !isStopWord(word)) ?? [];
  const said = named.map((word) => ids.get(stem(word)));
  for (const entry of strongest) {
    if (named.length >= MOST_WORDS || amounts[entry] < WORD_SHARE * amounts[strongest[0]]) break;
    const word = vector.columns[entry];
    if (!said.includes(word)) named.push(typedForm(words, stems[word]));
  }
  return named;
}
