import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, type SparseVector } from "../../maths/sparse.js";
import { hashOf, mix } from "./hash.js";
import type { TextIndex } from "./text-index.js";
import { countWords, emphasisAt, rarityOf, takeWeighted } from "./weighting.js";
import { type ApiWords, MOST_NAME_WORDS, MOST_WORDS } from "./words.js";

/**
 * What the linear classifiers see. The first features are the index's words. After them come patterns, known by their
 * hashes: pairs of words, opening words, inflections, which tell "booking" from "books", and pieces of the name, which
 * find "weather" in "WeatherBug".
 */
export interface FeatureSpace {
  /** Ascending. */
  patterns: Int32Array;
  rarity: Float32Array;
}

const PAIR = 0;
const OPENING = 1;
const NAME_PIECE = 2;
const INFLECTION = 3;
/** By kind of pattern. The kind is kept in a hash's lowest bits. */
const KIND_WEIGHTS = [0.5, 0.5, 0.6, 0.5];
const KIND_BITS = 3;
const BUCKET_BITS = 16;
const RECENT = 2 ** 13 - 1;
const LEAST_TEXTS = 3;
const OPENING_WORDS = 12;
const PIECE_LETTERS = 4;
const MOST_NAME_LETTERS = 40;
const MOST_PATTERNS = OPENING_WORDS + 2 * MOST_WORDS + MOST_NAME_WORDS * MOST_NAME_LETTERS;

/** The patterns of the last text that was read, with repeats. */
class Patterns {
  readonly hashes = new Int32Array(MOST_PATTERNS);
  readonly counts = new Float64Array(MOST_PATTERNS);
  length = 0;

  read({ name, description }: ApiWords, index: TextIndex): void {
    this.length = 0;
    let previous = -1;
    for (let position = 0; position < description.content.length; position++) {
      const form = description.content[position];
      const word = index.idOf(form);
      if (word >= 0) {
        if (position < OPENING_WORDS) this.add(mix(-1, word), OPENING, 1);
        if (previous >= 0) this.add(mix(mix(-1, previous), word), PAIR, emphasisAt(position));
      }
      previous = word;
      if (form.inflection) this.add(form.inflection, INFLECTION, 1);
    }
    for (const { typed } of name.content) {
      const letters = ` ${typed.slice(0, MOST_NAME_LETTERS)} `;
      for (let start = 0; start + PIECE_LETTERS <= letters.length; start++) {
        this.add(hashOf(letters, start, start + PIECE_LETTERS), NAME_PIECE, 1);
      }
    }
  }

  private add(hash: number, kind: number, count: number): void {
    this.hashes[this.length] = (mix(hash, 1) << 2) | kind;
    this.counts[this.length++] = count;
  }
}

const found = new Patterns();

/** Keeps the patterns that `LEAST_TEXTS` of the APIs have. */
export function buildFeatureSpace(apis: readonly number[], index: TextIndex): FeatureSpace {
  const hashes = new RowWriter();
  // The last text to have had a hash with these bits, and that hash. A repeat that slips through does no harm.
  const [lastText, lastHash] = [new Int32Array(RECENT + 1).fill(-1), new Int32Array(RECENT + 1)];
  apis.forEach((api) => {
    found.read(index.wordsAt(api), index);
    for (let at = 0; at < found.length; at++) {
      const hash = found.hashes[at];
      const slot = (hash >>> 2) & RECENT;
      if (lastText[slot] !== api || lastHash[slot] !== hash) hashes.add(hash, 0);
      lastText[slot] = api;
      lastHash[slot] = hash;
    }
  });
  const all = hashes.finish().columns.sort();

  const patterns: number[] = [];
  const rarity = Array.from(index.data.rarity);
  for (let start = 0, end = 0; start < all.length; start = end) {
    while (end < all.length && all[end] === all[start]) end++;
    if (end - start < LEAST_TEXTS) continue;
    patterns.push(all[start]);
    rarity.push(rarityOf(end - start, apis.length) * KIND_WEIGHTS[all[start] & KIND_BITS]);
  }
  return { patterns: Int32Array.from(patterns), rarity: Float32Array.from(rarity) };
}

/** Hashes are spread evenly, so their first bits nearly give the place. */
const bucketOf = (hash: number): number => (hash >> (32 - BUCKET_BITS)) + (1 << (BUCKET_BITS - 1));

export class FeatureReader {
  private readonly counts: Accumulator;
  private readonly bucketStarts = new Int32Array(2 ** BUCKET_BITS + 1);

  constructor(
    private readonly space: FeatureSpace,
    private readonly index: TextIndex,
  ) {
    const { bucketStarts } = this;
    this.counts = new Accumulator(space.rarity.length);
    for (let at = 0; at < space.patterns.length; at++) bucketStarts[bucketOf(space.patterns[at]) + 1]++;
    for (let bucket = 1; bucket < bucketStarts.length; bucket++) bucketStarts[bucket] += bucketStarts[bucket - 1];
  }

  /** A text's features, as a vector of unit length. */
  read(words: ApiWords): SparseVector {
    const { counts, index, bucketStarts } = this;
    const { patterns, rarity } = this.space;
    found.read(words, index);
    for (let at = 0; at < found.length; at++) {
      const hash = found.hashes[at];
      for (
        let pattern = bucketStarts[bucketOf(hash)], end = bucketStarts[bucketOf(hash) + 1];
        pattern < end;
        pattern++
      ) {
        if (patterns[pattern] === hash) counts.add(index.stems.length + pattern, found.counts[at]);
      }
    }
    return takeWeighted(counts, rarity, countWords(words, index, index.apiCount, counts));
  }
}
