import { stem } from "../text/stem.js";
import type { WeightedWord } from "./model.js";

/** The first words of a topic for a short line, with one form of each: not "hotel, hotels". */
export function distinctWords(words: readonly WeightedWord[], count: number): string[] {
  const byStem = new Map<string, string>();
  for (const { word } of words) if (byStem.size < count && !byStem.has(stem(word))) byStem.set(stem(word), word);
  return [...byStem.values()];
}
