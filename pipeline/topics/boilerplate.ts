import { obtain, tally } from "../collections.js";
import { Accumulator } from "../maths/accumulator.js";

/** A word is common when it is in this share of the texts, and in at least `COMMON_COUNT` of them. */
const COMMON_SHARE = 0.03;
const COMMON_COUNT = 8;
/** A tag explains a word when their occurrences correlate this well, and beyond what chance gives. */
const EXPLAINING_CORRELATION = 0.2;
const CHANCE_DEVIATIONS = 3.5;
/** The commoner a word, the more topics it would clutter, so the better it must be explained. */
const PER_ROOT_OF_SHARE = 0.75;
const ALWAYS_ENOUGH = 0.6;

/**
 * The common words that go with no tag, such as "provides" and "developers". Cutting by frequency alone would also
 * take "payment" from a catalogue that is one third payments.
 */
export function boilerplateWords(
  texts: readonly { tokens: Int32Array; labels: string[] }[],
  words: number[],
  textsPerWord: Int32Array,
): number[] {
  const size = texts.length;
  const common = words.filter((word) => textsPerWord[word] >= Math.max(COMMON_COUNT, COMMON_SHARE * size));
  const position = new Int32Array(textsPerWord.length).fill(-1);
  for (const [index, word] of common.entries()) position[word] = index;
  const together = new Map<string, Int32Array>();
  const present = new Accumulator(common.length);
  texts.forEach(({ tokens, labels }) => {
    present.clear();
    for (let at = 0; at < tokens.length; at++) if (position[tokens[at]] >= 0) present.add(position[tokens[at]], 1);
    const { touched } = present;
    for (const label of labels) {
      const counts = obtain(together, label, () => new Int32Array(common.length));
      for (let at = 0; at < touched.length; at++) counts[touched[at]]++;
    }
  });

  const least = Math.max(EXPLAINING_CORRELATION, CHANCE_DEVIATIONS / Math.sqrt(size));
  const needed = common.map((word) =>
    Math.min(ALWAYS_ENOUGH, Math.max(least, PER_ROOT_OF_SHARE * Math.sqrt(textsPerWord[word] / size))),
  );
  const explained = new Uint8Array(common.length);
  for (const [label, tagged] of tally(texts.flatMap(({ labels }) => labels))) {
    together.get(label)?.forEach((both, index) => {
      if (phiCoefficient(both, tagged, textsPerWord[common[index]], size) >= needed[index]) explained[index] = 1;
    });
  }
  return common.filter((_, index) => !explained[index]);
}

function phiCoefficient(both: number, first: number, second: number, size: number): number {
  return (both * size - first * second) / Math.sqrt(first * second * (size - first) * (size - second)) || 0;
}
