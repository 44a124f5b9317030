const URL = /\b(?:(?:https?|ftp):\/\/|www\.)[!#-;=?-~]+/g;
export const NOT_ASCII: RegExp = /[^\0-\x7f]/;
// "c++" and "c#" keep their marks, which tell them from "c".
const ASCII_WORD = /[a-z0-9]+(?:(?:\+\+|#)(?![a-z0-9]))?/g;
const ANY_WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:\+\+|#)(?![a-z0-9]))?/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
// Intl.Segmenter takes time quadratic in the length of its input, so a longer run of letters is cut first.
const SEGMENTABLE_PIECE = /.{1,500}/gu;

let segmenter: Intl.Segmenter | undefined;

/** The words of a text in lower case, in any script. Punctuation and apostrophes part words, and URLs are not words. */
export function tokenize(text: string): string[] {
  if (!NOT_ASCII.test(text)) return withoutUrls(text.toLowerCase()).match(ASCII_WORD) ?? [];
  // A soft hyphen is invisible, and the dot that "İ" leaves in lower case is no part of the spelling.
  const folded = text
    .replace(/[™℠]/g, " ")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\u00ad|(?<=i)\u0307/g, "");
  const words = withoutUrls(folded).match(ANY_WORD) ?? [];
  return UNSPACED_SCRIPT.test(folded) ? words.flatMap(segment) : words;
}

/** Offsets in UTF-16 code units, as `String.prototype.slice` takes them. */
export interface TextSpan {
  start: number;
  end: number;
}

/** A text's words, each with its place. */
export function placedWords(text: string): (TextSpan & { word: string })[] {
  return [...text.matchAll(ANY_WORD)].flatMap(({ 0: letters, index }) => {
    let end = index;
    return segment(letters).map((written) => {
      const start = text.indexOf(written, end);
      end = start + written.length;
      return { start, end, word: tokenize(written).join("") };
    });
  });
}

function withoutUrls(text: string): string {
  return text.includes("://") || text.includes("www.") ? text.replace(URL, " ") : text;
}

function segment(letters: string): string[] {
  if (!UNSPACED_SCRIPT.test(letters)) return [letters];
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words: string[] = [];
  for (const piece of letters.match(SEGMENTABLE_PIECE) ?? []) {
    for (const part of segmenter.segment(piece)) if (part.isWordLike) words.push(part.segment);
  }
  return words;
}
