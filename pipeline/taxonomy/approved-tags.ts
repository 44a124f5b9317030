import { distance } from "fastest-levenshtein";
import { compareText, obtain } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { termKey } from "../text/term-key.js";

/** A concept that a tag may stand for, and the names that lead to it. */
export interface TagTarget {
  iri: string;
  label: string;
  standing: "approved" | "waiting" | "dropped";
  /** Its label, those of a curated ontology, and those that a person merged into it or renamed it from. */
  sureNames: string[];
  /** The catalogue's tags, as typed, that stand for it, on a guess too. */
  tags: string[];
}

/** Plain data, so that it can be cached. The maps give positions in `concepts`, and -1 for a key that several share. */
export interface TagIndex {
  concepts: Pick<TagTarget, "iri" | "label" | "standing">[];
  /** By a name as written, by its `labelKey` after "\0", and by its `termKey` after "\1". */
  sure: Map<string, number>;
  guessed: Map<string, number>;
}

export interface TagMeaning extends Pick<TagTarget, "iri" | "label" | "standing"> {
  /** Only the machine says that the tag stands for the concept. */
  isGuess: boolean;
}

const keysOf = (name: string): string[] => [name, `\0${labelKey(name)}`, `\u0001${termKey(name)}`];

/** `formsOf` gives the other ways in which some format makes a label be written. */
export function indexTags(concepts: TagTarget[], formsOf: (label: string) => string[]): TagIndex {
  const indexOf = (...tiers: ((concept: TagTarget) => string[])[]): Map<string, number> => {
    const index = new Map<string, number>();
    for (const namesOf of tiers.reverse()) {
      const tier = new Map<string, number>();
      for (const [position, concept] of concepts.entries()) {
        for (const key of namesOf(concept).flatMap(keysOf))
          tier.set(key, obtain(tier, key, () => position) === position ? position : -1);
      }
      for (const [key, position] of tier) index.set(key, position);
    }
    return index;
  };
  return {
    concepts: concepts.map(({ iri, label, standing }) => ({ iri, label, standing })),
    sure: indexOf(
      ({ label }) => [label],
      ({ sureNames }) => sureNames,
      ({ label }) => formsOf(label),
    ),
    guessed: indexOf(({ tags }) => tags),
  };
}

/** The concept that a tag stands for. Case, punctuation and number never make that a guess. */
export function readTag({ concepts, sure, guessed }: TagIndex, tag: string): TagMeaning | undefined {
  const keys = keysOf(tag);
  // The project's own reading of this very tag comes first: a person may have split it from its plural.
  const candidates = keys.flatMap((key) => [guessed.get(key), sure.get(key)]);
  const position = candidates.find((each) => each !== undefined && each >= 0);
  if (position === undefined) return undefined;
  return { ...concepts[position], isGuess: !keys.some((key) => sure.get(key) === position) };
}

const lettersOf = (word: string): string => [...word].sort().join("");

/** The labels of the approved concepts with a name most like the tag, in spelling or by holding it. */
export function nearestLabels({ concepts, sure }: TagIndex, tag: string, most = 3): string[] {
  const key = labelKey(tag);
  const gaps = new Map<string, number>();
  for (const [indexed, position] of sure) {
    if (indexed[0] !== "\0" || concepts[position]?.standing !== "approved") continue;
    const name = indexed.slice(1);
    const [shorter, longer] = name.length < key.length ? [name, key] : [key, name];
    const isPart = shorter.length >= 4 && (longer.startsWith(shorter) || longer.endsWith(shorter));
    if (!isPart && shorter.length * 2 < longer.length) continue;
    const isShuffled = name.length === key.length && lettersOf(name) === lettersOf(key);
    const gap = (distance(key, name) / longer.length) * (isPart || isShuffled ? 0.5 : 1);
    const { label } = concepts[position];
    if (gap <= 0.4) gaps.set(label, Math.min(gap, gaps.get(label) ?? 1));
  }
  const ranked = [...gaps].sort(([first, a], [second, b]) => a - b || compareText(first, second));
  return ranked.slice(0, most).flatMap(([label, gap]) => (gap <= ranked[0][1] + 0.15 ? label : []));
}
