export interface Span {
  start: number;
  end: number;
}

/** Scripts without case, such as Japanese, do not always put spaces between words. */
const WORD_PART = /[\p{Cased}\p{N}]/u;
const PLURAL_ENDING = /(?<=...)(?:ies|(?<=ch|sh|ss|x)es|y|(?<!s)s)$/i;

/** A regular expression's source that matches just this text. */
export const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Returns a function that finds where a text spells out one of the labels, in any case and number. */
export function labelSpans(labels: readonly string[]): (text: string) => Span[] {
  const stems = labels
    .filter((label) => /[^\s_-]/.test(label))
    .map((label) => label.replace(PLURAL_ENDING, ""))
    .sort((a, b) => b.length - a.length)
    .map((stem) => asPattern(stem).replace(/[ _-]+/g, "[ _-]?"));
  if (stems.length === 0) return () => [];
  // The edges of words are tested apart: Unicode classes would make each pattern slow to compile.
  const pattern = new RegExp(`(?:${stems.join("|")})(?:ies|es|s|y)?`, "gi");
  const isJoined = (text: string, at: number) => WORD_PART.test(text[at - 1] ?? "") && WORD_PART.test(text[at] ?? "");
  return (text) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length })).filter(
      ({ start, end }) => !isJoined(text, start) && !isJoined(text, end),
    );
}
