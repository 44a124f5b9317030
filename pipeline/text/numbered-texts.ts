import { tokenize } from "./tokens.js";

/** Texts as the numbers of their words: those of text t are at `starts[t]` up to `starts[t + 1]`. */
export interface NumberedTexts {
  /** In the order of their first use. */
  words: string[];
  starts: Int32Array;
  tokens: Int32Array;
}

export function numberTexts(texts: readonly string[]): NumberedTexts {
  const numbers = new Map<string, number>();
  const starts = new Int32Array(texts.length + 1);
  // Folding may make many words of one character, so this is only a likely size.
  let tokens = new Int32Array(texts.reduce((sum, { length }) => sum + length, 0) >> 2);
  texts.forEach((text, index) => {
    const words = tokenize(text);
    const start = starts[index];
    if (start + words.length > tokens.length) {
      const larger = new Int32Array(2 * (start + words.length));
      larger.set(tokens);
      tokens = larger;
    }
    for (let at = 0; at < words.length; at++) {
      let number = numbers.get(words[at]);
      if (number === undefined) {
        number = numbers.size;
        numbers.set(words[at], number);
      }
      tokens[start + at] = number;
    }
    starts[index + 1] = start + words.length;
  });
  return { words: [...numbers.keys()], starts, tokens: tokens.slice(0, starts[texts.length]) };
}

export const lengthOf = ({ starts }: NumberedTexts, text: number): number => starts[text + 1] - starts[text];

export function wordsOf({ words, starts, tokens }: NumberedTexts, text: number): string[] {
  const own: string[] = [];
  for (let at = starts[text]; at < starts[text + 1]; at++) own.push(words[tokens[at]]);
  return own;
}

/** The same texts with fewer words in each. `keptIn` gives a text's flags, by the number of the word. */
export function keepWords(
  { words, starts, tokens }: NumberedTexts,
  keptIn: (text: number) => Uint8Array,
): NumberedTexts {
  const kept = { starts: new Int32Array(starts.length), tokens: new Int32Array(tokens.length) };
  const copy = (text: number, isKept: Uint8Array): number => {
    let end = kept.starts[text];
    for (let at = starts[text]; at < starts[text + 1]; at++) if (isKept[tokens[at]]) kept.tokens[end++] = tokens[at];
    return end;
  };
  for (let text = 0; text + 1 < starts.length; text++) kept.starts[text + 1] = copy(text, keptIn(text));
  return { words, starts: kept.starts, tokens: kept.tokens.subarray(0, kept.starts[starts.length - 1]) };
}

/** A flag for each word, by its number. */
export function wordFlags({ words }: NumberedTexts, test: (word: string, number: number) => unknown): Uint8Array {
  return new Uint8Array(words.map((word, number) => (test(word, number) ? 1 : 0)));
}
