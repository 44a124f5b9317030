import { groupBy } from "../../collections.js";
import { labelWords } from "../../text/label-words.js";
import { termKey } from "../../text/term-key.js";
import type { LabelledConcept } from "./tagged-catalogue.js";

/** In "Internet of Things" and "software as a service", the head comes before the preposition. */
const PREPOSITION = /^(?:of|for|as|to|in|on|with|by|from|at)$/;
const MOST_WORDS = 8;

/** Finds the concepts that have a label, whatever its case, spacing or number. */
export function conceptFinder(concepts: LabelledConcept[]): (label: string) => number[] {
  const keyed = concepts.flatMap(({ labels }, concept) => labels.map((label) => ({ key: termKey(label), concept })));
  const byKey = groupBy(keyed, ({ key }) => key);
  return (label) => byKey.get(termKey(label))?.map(({ concept }) => concept) ?? [];
}

/** The shorter phrases within a label: those that end in its head word, longest first, and the others. */
export function phrasesWithin(label: string): { heads: string[]; modifiers: string[] } {
  const words = labelWords(label).slice(0, MOST_WORDS);
  const preposition = words.findIndex((word, at) => at > 0 && PREPOSITION.test(word));
  // "Arts and Crafts" is no kind of craft, and "S3" no kind of 3.
  const headEnd = words.includes("and") ? -1 : preposition > 0 ? preposition : words.length;
  const [heads, modifiers]: string[][] = [[], []];
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= words.length; to++) {
      const phrase = words.slice(from, to).join(" ");
      if (to - from < words.length && phrase.length > 1) (to === headEnd ? heads : modifiers).push(phrase);
    }
  }
  return { heads, modifiers };
}

/** The concepts that a concept's labels contain, as their head ("air travel") or otherwise ("music streaming"). */
export function containedConcepts(
  { labels }: LabelledConcept,
  part: "heads" | "modifiers",
  find: (label: string) => number[],
): Map<number, number> {
  const found = new Map<number, number>();
  for (const label of labels) {
    for (const concept of phrasesWithin(label)[part].flatMap(find)) found.set(concept, 1);
  }
  return found;
}
