import { Accumulator, positionOf, RowWriter, type SparseVector } from "../../maths/sparse.js";
import { hashOf, mix } from "./hash.js";
import type { TextIndex } from "./text-index.js";
import { countWords, emphasisAt, rarityOf, takeWeighted } from "./weighting.js";
import type { ApiWords } from "./words.js";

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
const OPENING_WORDS = 12;
const PIECE_LETTERS = 4;
const MOST_NAME_LETTERS = 40;

const ofKind = (hash: number, kind: number): number => (mix(hash, 1) << 2) | kind;

function visitPatterns(
  { name, description }: ApiWords,
  index: TextIndex,
  onPattern: (hash: number, count: number) => void,
): void {
  let previous = -1;
  for (let position = 0; position < description.content.length; position++) {
    const form = description.content[position];
    const word = index.idOf(form);
    if (word >= 0) {
      if (position < OPENING_WORDS) onPattern(ofKind(mix(-1, word), OPENING), 1);
      if (previous >= 0) onPattern(ofKind(mix(mix(-1, previous), word), PAIR), emphasisAt(position));
    }
    previous = word;
    if (form.inflection) onPattern(ofKind(form.inflection, INFLECTION), 1);
  }
  for (const { typed } of name.content) {
    const letters = ` ${typed.slice(0, MOST_NAME_LETTERS)} `;
    for (let start = 0; start + PIECE_LETTERS <= letters.length; start++) {
      onPattern(ofKind(hashOf(letters, start, start + PIECE_LETTERS), NAME_PIECE), 1);
    }
  }
}

/** Keeps the patterns that two or more of the APIs have. */
export function buildFeatureSpace(apis: readonly number[], index: TextIndex): FeatureSpace {
  const hashes = new RowWriter();
  // The last text to have had a hash with these bits, and that hash. A repeat that slips through does no harm.
  const [lastText, lastHash] = [new Int32Array(RECENT + 1).fill(-1), new Int32Array(RECENT + 1)];
  let current = 0;
  const onPattern = (hash: number) => {
    const slot = (hash >>> 2) & RECENT;
    if (lastText[slot] !== current || lastHash[slot] !== hash) hashes.add(hash, 0);
    lastText[slot] = current;
    lastHash[slot] = hash;
  };
  for (; current < apis.length; current++) visitPatterns(index.wordsAt(apis[current]), index, onPattern);
  const all = hashes.finish().columns.sort();

  const patterns: number[] = [];
  const rarity = Array.from(index.data.rarity);
  for (let start = 0, end = 0; start < all.length; start = end) {
    while (end < all.length && all[end] === all[start]) end++;
    if (end - start < 2) continue;
    patterns.push(all[start]);
    rarity.push(rarityOf(end - start, apis.length) * KIND_WEIGHTS[all[start] & KIND_BITS]);
  }
  return { patterns: Int32Array.from(patterns), rarity: Float32Array.from(rarity) };
}

/** Returns a function that gives a text's features, as a vector of unit length. */
export function featureReader({ patterns, rarity }: FeatureSpace, index: TextIndex): (words: ApiWords) => SparseVector {
  const counts = new Accumulator(rarity.length);
  // Hashes are spread evenly, so their first bits nearly give the place.
  const bucketOf = (hash: number) => (hash >> (32 - BUCKET_BITS)) + (1 << (BUCKET_BITS - 1));
  const bucketStarts = new Int32Array(2 ** BUCKET_BITS + 1);
  for (let pattern = 0; pattern < patterns.length; pattern++) bucketStarts[bucketOf(patterns[pattern]) + 1]++;
  for (let bucket = 1; bucket < bucketStarts.length; bucket++) bucketStarts[bucket] += bucketStarts[bucket - 1];
  const onPattern = (hash: number, count: number) => {
    const bucket = bucketOf(hash);
    const pattern = positionOf(patterns, hash, bucketStarts[bucket], bucketStarts[bucket + 1]);
    if (pattern >= 0) counts.add(index.stems.length + pattern, count);
  };
  return (words) => {
    visitPatterns(words, index, onPattern);
    return takeWeighted(counts, rarity, countWords(words, index, index.apiCount, counts));
  };
}
