import { tokenize } from "./tokens.js";

/** The words of a label in lower case. A change of case parts them too, as in "ProjectManagement". */
export function labelWords(label: string): string[] {
  return tokenize(label.replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}{2})/gu, " ").replaceAll("&", " and "));
}

/** A label's words as `tokenize` parts them, and as `labelWords` does where that may differ. */
export function waysToPart(label: string): string[][] {
  return /&|\p{Ll}\p{Lu}/u.test(label) ? [tokenize(label), labelWords(label)] : [tokenize(label)];
}
