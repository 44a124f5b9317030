import type { Accumulator } from "../../maths/accumulator.js";
import type { SparseVector } from "../../maths/sparse.js";
import { newColumns, newValues } from "./blocks.js";
import type { Lexicon } from "./lexicon.js";
import type { ApiWords, WordForm } from "./words.js";

const NAME_EMPHASIS = 2;

/** A description opens with its subject and trails off into protocols: its first word counts 3, its last about 1. */
export function emphasisAt(position: number): number {
  return 1 + 20 / (10 + position);
}

const dampened = (count: number): number => (count === 1 ? 1 : 1 + Math.log(count));

/** Inverse document frequency. */
export function rarityOf(textsWithTerm: number, textCount: number): number {
  return 1 + Math.log(textCount / textsWithTerm);
}

/**
 * Adds a text's words to `counts`. It returns what its unknown words would add to the vector's squared length: a text
 * that is mostly unknown must not look as if it were all about its few known words.
 */
export function countWords(
  { name, description }: ApiWords,
  lexicon: Lexicon,
  textCount: number,
  counts: Accumulator,
): number {
  const unknown = new Map<string, number>();
  const count = (form: WordForm, amount: number) => {
    const word = lexicon.idOf(form);
    if (word >= 0) counts.add(word, amount);
    else if (!lexicon.stopStems.has(form.stem)) unknown.set(form.stem, (unknown.get(form.stem) ?? 0) + amount);
  };
  for (const form of name.content) count(form, NAME_EMPHASIS);
  for (let position = 0; position < description.content.length; position++)
    count(description.content[position], emphasisAt(position));
  let squares = 0;
  for (const amount of unknown.values()) squares += (dampened(amount) * rarityOf(1, textCount + 1)) ** 2;
  return squares;
}

/** TF-IDF, of unit length together with the unknown words. Leaves `counts` empty. */
export function takeWeighted(counts: Accumulator, rarity: Float32Array, unknownSquares: number): SparseVector {
  const { touched } = counts;
  const columns = newColumns(touched.length);
  const values = newValues(touched.length);
  let squares = unknownSquares;
  for (let entry = 0; entry < columns.length; entry++) {
    columns[entry] = touched[entry];
    values[entry] = dampened(counts.values[columns[entry]]) * rarity[columns[entry]];
    squares += values[entry] * values[entry];
  }
  const length = Math.sqrt(squares);
  for (let entry = 0; entry < values.length; entry++) values[entry] /= length;
  counts.clear();
  return { columns, values };
}
