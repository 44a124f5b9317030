import { stemmer } from "stemmer";

// A server stems whatever it is asked about, so the memory of past words must have an end.
const MOST_REMEMBERED = 500_000;
const stems = new Map<string, string>();

/** The Porter stem of a lower-case word. A shared stem is no proof of a shared meaning: "books" and "booking" have one. */
export function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    if (stems.size >= MOST_REMEMBERED) stems.clear();
    result = stemmer(word);
    stems.set(word, result);
  }
  return result;
}
