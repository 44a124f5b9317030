import { obtain, unique } from "../../collections.js";
import { singular } from "../../text/singular.js";
import { stem } from "../../text/stem.js";
import type { WordNet } from "../references/wordnet.js";
import type { FoldedTag, TagUse } from "./tag-use.js";

/** Two tags whose spelling suggests that they are one. */
export interface Variant {
  tag: FoldedTag;
  other: FoldedTag;
  reason: string;
  /** Log-odds before looking at how the two are used. */
  prior: number;
  /** `tag` is a short or broken form, which can stand for only one of the tags that it resembles. */
  standsFor?: boolean;
  /** Perhaps different words, which only a person may merge. */
  needsReview?: boolean;
}

export interface SpellingKnowledge {
  use: TagUse;
  wordNet?: WordNet;
}

export const [CERTAIN, LIKELY, PROBABLE, PLAUSIBLE, EVEN, DOUBTFUL, UNLIKELY] = [4, 2, 1, 0.5, 0, -1, -3];
/** A key that more tags than this share tells nothing about any two of them. */
const LARGEST_BUCKET = 40;

export function sensesOf(word: string, wordNet?: WordNet): readonly string[] {
  if (!wordNet) return [];
  const one = singular(word);
  return one === word ? wordNet.sensesOf(word) : [...wordNet.sensesOf(word), ...wordNet.sensesOf(one)];
}

export function shareSense(first: string, second: string, wordNet?: WordNet): boolean {
  return sensesOf(first, wordNet).some((sense) => sensesOf(second, wordNet).includes(sense));
}

export function isListed(word: string, wordNet?: WordNet): boolean {
  // Porter's stem of "maping" is "mape", so only a well-formed "-ing" or "-ed" leads back to its verb.
  return [word, singular(word), ...(/(?:ing|ed)$/.test(word) ? [stem(word), `${stem(word)}e`] : [])].some((form) =>
    wordNet?.has(form),
  );
}

export function pairsSharing<Key>(tags: FoldedTag[], keysOf: (tag: FoldedTag) => Key[]): [FoldedTag, FoldedTag][] {
  // Nearly every key is one tag's alone, so only a shared one gets a list.
  const firsts = new Map<Key, FoldedTag>();
  const shared = new Map<Key, FoldedTag[]>();
  const pairs: [FoldedTag, FoldedTag][] = [];
  for (const tag of tags) {
    const earlier: FoldedTag[] = [];
    for (const key of keysOf(tag)) {
      const first = firsts.get(key);
      if (!first) firsts.set(key, tag);
      if (!first || first === tag) continue;
      const bucket = obtain(shared, key, () => [first]);
      if (bucket.length >= LARGEST_BUCKET || bucket.at(-1) === tag) continue;
      earlier.push(...bucket);
      bucket.push(tag);
    }
    if (earlier.length > 0) for (const other of unique(earlier)) pairs.push([tag, other]);
  }
  return pairs;
}
