import { obtain } from "../collections.js";
import { labelKey } from "./label-key.js";
import { singular } from "./singular.js";

const MAX_TERM_WORDS = 3;

/** The key that a label shares with its mentions: "Sea Birds", "sea-bird" and "seabird" have one. */
export function termKey(label: string): string {
  return labelKey(label.toLowerCase().replace(/(?<![a-z])[a-z]+$/, singular));
}

/** Returns a function that gives the keys of a phrase's endings, shortest first: "fox", "red fox", "young red fox". */
export function endingKeys(): (words: { lower: string }[]) => string[] {
  const keys = new Map<string, { asModifier: string; asHead: string }>();
  return (words) => {
    const endings: string[] = [];
    for (let index = words.length - 1; index >= 0 && endings.length < MAX_TERM_WORDS; index--) {
      const { lower } = words[index];
      const key = obtain(keys, lower, () => ({ asModifier: labelKey(lower), asHead: termKey(lower) }));
      endings.push(endings.length === 0 ? key.asHead : key.asModifier + endings[endings.length - 1]);
    }
    return endings;
  };
}
