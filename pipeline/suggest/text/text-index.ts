import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, rowOf, type SparseRows, type SparseVector, transpose } from "../../maths/sparse.js";
import { columnCounts, tfIdfRows } from "../../maths/tf-idf.js";
import { Lexicon, type LexiconData } from "./lexicon.js";
import { foreignStopStems } from "./stop-stems.js";
import { countWords, rarityOf, takeWeighted } from "./weighting.js";
import { type ApiText, type ApiWords, type SplitTexts, splitTexts, type Words, wordsReader } from "./words.js";

/** Plain data, so that it can be cached. */
export interface TextIndexData extends LexiconData {
  rarity: Float32Array;
  texts: SplitTexts;
  /** API by word, each row of unit length. */
  vectors: SparseRows;
  /** Word by API, heaviest first. */
  postings: SparseRows;
}

export interface Neighbour {
  api: number;
  similarity: number;
}

/** The postings read for one text. Their number does not grow with the catalogue, so neither does the time. */
const POSTINGS_BUDGET = 6000;
const [STEPS, ROWS] = [2 ** 24, 2 ** 28];
const COMMON_SHARE = 0.15;
const LEAST_COMMON_COUNT = 10;

export function buildTextIndex(texts: readonly ApiText[], split: SplitTexts = splitTexts(texts)): TextIndexData {
  const lexicon = new Lexicon({ stems: "", stopStems: foreignStopStems(texts) });
  let counts = new Accumulator(0);
  const writer = new RowWriter();
  const wordsAt = wordsReader(split);
  const learn = ({ content }: Words) => {
    for (const form of content) if (lexicon.idOf(form) < 0 && !lexicon.stopStems.has(form.stem)) lexicon.add(form.stem);
  };
  for (let api = 0; api < texts.length; api++) {
    const words = wordsAt(api);
    learn(words.name);
    learn(words.description);
    if (counts.values.length < lexicon.stems.length) counts = new Accumulator(2 * lexicon.stems.length);
    countWords(words, lexicon, texts.length, counts);
    counts.moveTo(writer);
  }
  const counted = writer.finish();
  const rarity = Float32Array.from(columnCounts(counted, lexicon.stems.length), (count) =>
    rarityOf(count, texts.length),
  );
  const vectors = tfIdfRows(counted, rarity);
  const postings = transpose(vectors, rarity.length);
  for (let word = 0; word < rarity.length; word++) sortHeaviestFirst(postings, word);
  return { ...lexicon.toData(), rarity, texts: split, vectors, postings };
}

/** Numbers sort several times faster than with a comparison, so each entry is packed into one. */
function sortHeaviestFirst({ starts, columns, values }: SparseRows, row: number): void {
  const [first, length] = [starts[row], starts[row + 1] - starts[row]];
  if (length < 2) return;
  const packed = new Float64Array(length);
  for (let at = 0; at < length; at++)
    packed[at] = Math.round((1 - values[first + at]) * STEPS) * ROWS + columns[first + at];
  packed.sort();
  for (let at = 0; at < length; at++) {
    columns[first + at] = packed[at] % ROWS;
    values[first + at] = 1 - Math.floor(packed[at] / ROWS) / STEPS;
  }
}

/** The catalogue's texts as TF-IDF vectors, with an inverted index for finding the closest. */
export class TextIndex extends Lexicon {
  readonly apiCount: number;
  private readonly counts: Accumulator;
  private readonly similarities: Accumulator;
  /** The `apiWords` of one of the catalogue's APIs. */
  readonly wordsAt: (api: number) => ApiWords;

  constructor(readonly data: TextIndexData) {
    super(data);
    this.apiCount = data.vectors.starts.length - 1;
    this.wordsAt = wordsReader(data.texts);
    this.counts = new Accumulator(this.stems.length);
    this.similarities = new Accumulator(this.apiCount);
  }

  isCommon(word: number): boolean {
    const { postings } = this.data;
    const apis = postings.starts[word + 1] - postings.starts[word];
    return apis >= LEAST_COMMON_COUNT && apis >= COMMON_SHARE * this.apiCount;
  }

  vectorOf(words: ApiWords): SparseVector {
    return takeWeighted(this.counts, this.data.rarity, countWords(words, this, this.apiCount, this.counts));
  }

  vectorAt(api: number): SparseVector {
    return rowOf(this.data.vectors, api);
  }

  /**
   * The closest APIs, closest first. Each word reads a share of the budget that follows its weight, so a similarity
   * may lack the small terms of common words.
   */
  neighbours(
    { columns, values }: SparseVector,
    count: number,
    accepts: (api: number) => boolean,
    budget = POSTINGS_BUDGET,
  ): Neighbour[] {
    let total = 0;
    for (let entry = 0; entry < values.length; entry++) total += values[entry];
    for (let entry = 0; entry < columns.length; entry++) {
      const share = Math.ceil((budget * values[entry]) / total);
      this.similarities.addRow(this.data.postings, columns[entry], values[entry], share);
    }
    const found = this.similarities
      .top(count, accepts)
      .map((api) => ({ api, similarity: this.similarities.values[api] }));
    this.similarities.clear();
    return found;
  }

  /** The exact cosine of a vector to each of the APIs. */
  cosines(vector: SparseVector, apis: readonly number[]): number[] {
    const { starts, columns, values } = this.data.vectors;
    for (let entry = 0; entry < vector.columns.length; entry++) {
      this.counts.add(vector.columns[entry], vector.values[entry]);
    }
    const exact = apis.map((api) => {
      let cosine = 0;
      for (let entry = starts[api]; entry < starts[api + 1]; entry++) {
        cosine += values[entry] * this.counts.values[columns[entry]];
      }
      return Math.min(1, cosine);
    });
    this.counts.clear();
    return exact;
  }
}
