import { unique } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import { labelWords } from "../../text/label-words.js";
import { type NumberedTexts, numberTexts } from "../../text/numbered-texts.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";
import { Lexicon, type LexiconData } from "../text/lexicon.js";
import { type ApiText, titleOf } from "../text/words.js";

/** Plain data, so that it can be cached. */
export interface SearchIndex extends LexiconData {
  /** Word by API: the word's whole term in the BM25 sum. */
  postings: SparseRows;
}

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
/** A word in the name counts as so many in the description. */
const NAME_COUNT = 3;

export function inverseFrequency(matching: number, total: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

export function buildSearchIndex(
  texts: readonly ApiText[],
  stopStems: string[] = [],
  descriptions: NumberedTexts = numberTexts(texts.map(({ description }) => description)),
): SearchIndex {
  const lexicon = new Lexicon({ stems: "", stopStems });
  const writer = new RowWriter();
  let counts = new Accumulator(0);
  const { words, starts: firstTokens, tokens } = descriptions;
  const stemOf = Int32Array.from(words, (word) => (isStopWord(word) ? -1 : lexicon.add(stem(word))));
  const lengths = texts.map((text, api) => {
    // A name keeps its stop words, and "OpenWeather" is found by "weather" too.
    const title = titleOf(text);
    const inName = unique([...tokenize(title), ...labelWords(title)].map((word) => lexicon.add(stem(word))));
    if (counts.values.length < lexicon.stems.length) counts = new Accumulator(2 * lexicon.stems.length);
    for (const word of inName) counts.add(word, NAME_COUNT);
    let length = NAME_COUNT * inName.length;
    for (let at = firstTokens[api]; at < firstTokens[api + 1]; at++) {
      if (stemOf[tokens[at]] < 0) continue;
      counts.add(stemOf[tokens[at]], 1);
      length++;
    }
    counts.moveTo(writer);
    return length;
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / texts.length;
  const postings = transpose(writer.finish(), lexicon.stems.length);
  const { starts, columns, values } = postings;
  for (let word = 0; word < lexicon.stems.length; word++) {
    const rarity = inverseFrequency(starts[word + 1] - starts[word], texts.length);
    for (let entry = starts[word]; entry < starts[word + 1]; entry++) {
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * lengths[columns[entry]]) / meanLength);
      values[entry] = (rarity * values[entry] * (SATURATION + 1)) / (values[entry] + damping);
    }
  }
  return { ...lexicon.toData(), postings };
}
