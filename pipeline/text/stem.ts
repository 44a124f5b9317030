import { stemmer } from "stemmer";
import { singular } from "./singular.js";

// A server stems whatever it is asked about, so the memory of past words must have an end.
const MOST_REMEMBERED = 500_000;

function remembering(stemOf: (word: string) => string): (word: string) => string {
  const stems = new Map<string, string>();
  return (word) => {
    let result = stems.get(word);
    if (result === undefined) {
      if (stems.size >= MOST_REMEMBERED) stems.clear();
      result = stemOf(word);
      stems.set(word, result);
    }
    return result;
  };
}

/** The Porter stem of a lower-case word. A shared stem is no proof of a shared meaning: "books" and "booking" have one. */
export const stem = remembering(stemmer);

/** The endings that leave a word its subject: "mapping", "hosted", "financial". */
const HARMLESS_ENDING = /(?:ing|ed|ial)s?$/;

/** A lower-case word without its inflection. It keeps "recipe" from "recipient", and "community" from "communication". */
export const lightStem = remembering((word) => {
  const base = HARMLESS_ENDING.test(word) ? stemmer(word) : singular(word);
  return base.length > 4 ? base.replace(/[eiy]$/, "") : base;
});
