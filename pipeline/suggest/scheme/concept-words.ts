import { groupBy, obtain } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import { apisByTag } from "../model/tagging.js";
import { labelStems } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import { rarityOf } from "../text/weighting.js";
import { stemsOf } from "../text/words.js";

/** What a scheme says about a concept. */
export interface ConceptText {
  labels: string[];
  /** Its definition and scope notes. */
  notes: string[];
  /** The positions of the concepts right above it. */
  broader: number[];
}

/** Beside a label, which counts 1. */
const WEIGHTS = { notes: 0.6, narrower: 0.4, broader: 0.15, kindredWord: 0.5 };
const MOST_NOTE_WORDS = 80;
const ROOT_LETTERS = 4;
/** A scope note also says what belongs elsewhere: in a cross-reference, in an exception to the end, or in a denial. */
const REFERENCE = /^\s*for\b.*\b(?:use|see)\b|(?:^|[,(:])\s*see\b|\bsee (?:also|under)\b/is;
const EXCEPTION = /(?:\b(?:except|excluding|but not|instead of|rather than)|[,(]\s*not)\b(?! only| limited).*/is;
const DENIAL = /\b(?:not(?! only| limited)|exclude[sd]?|exclusions?|instead)\b/i;

export const withoutExclusions = (note: string): string =>
  note
    .split(/(?<=[.;])\s/)
    .filter((sentence) => !REFERENCE.test(sentence))
    .map((sentence) => sentence.replace(EXCEPTION, ""))
    .filter((sentence) => !DENIAL.test(sentence))
    .join(" ");

/** Returns a function that gives the words which the stemmer leaves apart from a stem: "financi" from "financ". */
function kindredFinder({ stems }: TextIndex): (stem: string) => number[] {
  const long = [...stems.keys()].filter((word) => stems[word].length > ROOT_LETTERS);
  const byStart = groupBy(long, (word) => stems[word].slice(0, ROOT_LETTERS));
  const byEnd = groupBy(long, (word) => stems[word].slice(-ROOT_LETTERS));
  const startAlike = (one: string, other: string) => {
    const shared = Math.max(ROOT_LETTERS + 1, Math.min(one.length, other.length) - 1);
    return other.startsWith(one) || one.slice(0, shared) === other.slice(0, shared);
  };
  const found = new Map<string, number[]>();
  return (stem) =>
    obtain(found, stem, () => [
      ...(byStart.get(stem.slice(0, ROOT_LETTERS)) ?? []).filter((word) => startAlike(stem, stems[word])),
      ...(byEnd.get(stem.slice(-ROOT_LETTERS)) ?? []).filter(
        (word) => stems[word].endsWith(stem) || stem.endsWith(stems[word]),
      ),
    ]);
}

/** How far each word speaks for a concept, going by the scheme alone. */
export interface ConceptWords {
  /** Word by concept. */
  words: SparseRows;
  /** The stems that no API has, which a new text may still use. */
  unseen: Map<string, Map<number, number>>;
}

export function conceptWords(concepts: readonly ConceptText[], index: TextIndex): ConceptWords {
  const unseen: ConceptWords["unseen"] = new Map();
  const narrower = apisByTag(
    concepts.map(({ broader }) => broader),
    concepts.length,
  );
  const ownStems = concepts.map(({ labels }) => labelStems(labels));
  let concept = 0;
  const kindredOf = kindredFinder(index);
  const weights = new Accumulator(index.stems.length);
  const raise = (word: number, weight: number) => weights.add(word, Math.max(0, weight - weights.values[word]));
  const add = (stems: string[], weight: number, withKindred = false) => {
    const rarities = stems.map(
      (stem) => index.data.rarity[index.ids.get(stem) ?? -1] ?? rarityOf(1, index.apiCount + 1),
    );
    const scale = weight / Math.hypot(...rarities);
    stems.forEach((stem, place) => {
      const word = index.ids.get(stem);
      if (word !== undefined) raise(word, scale * rarities[place]);
      else if (!unseen.get(stem)?.has(concept))
        obtain(unseen, stem, () => new Map()).set(concept, scale * rarities[place]);
      if (withKindred) for (const other of kindredOf(stem)) raise(other, WEIGHTS.kindredWord * scale * rarities[place]);
    });
  };
  const writer = new RowWriter();
  for (const { notes, broader } of concepts) {
    for (const stems of ownStems[concept]) add(stems, 1, true);
    for (const note of notes) add(stemsOf(withoutExclusions(note), MOST_NOTE_WORDS), WEIGHTS.notes);
    for (const stems of narrower[concept].flatMap((child) => ownStems[child])) add(stems, WEIGHTS.narrower);
    for (const stems of broader.flatMap((parent) => ownStems[parent])) add(stems, WEIGHTS.broader);
    weights.moveTo(writer);
    concept++;
  }
  return { words: transpose(writer.finish(), index.stems.length), unseen };
}
