import { stemmer } from "stemmer";
import { remembering } from "../collections.js";
import { singular } from "./singular.js";

/** The Porter stem of a lower-case word. A shared stem is no proof of a shared meaning: "books" and "booking" have one. */
export const stem = remembering(stemmer);

/** The endings that leave a word its subject: "mapping", "hosted", "financial". */
const HARMLESS_ENDING = /(?:ing|ed|ial)s?$/;

/** A lower-case word without its inflection. It keeps "recipe" from "recipient", and "community" from "communication". */
export const lightStem = remembering((word) => {
  const base = HARMLESS_ENDING.test(word) ? stemmer(word) : singular(word);
  return base.length > 4 ? base.replace(/[eiy]$/, "") : base;
});
