import { LabelMatcher } from "./label-matcher.js";
import { placedWords, type TextSpan } from "./tokens.js";

export type { TextSpan };

/** All that may stand between the words of one label. */
const WITHIN_LABEL = /^(?:[\s\-_./'’]?|,? ?[&/] ?|, )$/;
const ACRONYM = /^\p{Lu}{2,}$/u;

/** Where a text spells out the matcher's labels. The longest wins, none overlap, and of equals the first concept wins. */
export function conceptSpans(matcher: LabelMatcher, text: string): (TextSpan & { concept: number })[] {
  const words = placedWords(text);
  const isUnbroken = (from: number, to: number) =>
    words.slice(from + 1, to).every(({ start }, at) => WITHIN_LABEL.test(text.slice(words[from + at].end, start)));
  const spans: (TextSpan & { concept: number })[] = [];
  matcher.visit(
    words.map(({ word }) => word),
    (concept, from, to) => {
      if (!isUnbroken(from, to)) return;
      const [span, last] = [{ start: words[from].start, end: words[to - 1].end, concept }, spans.at(-1)];
      if (!last || span.start >= last.end) spans.push(span);
      else if (span.start === last.start && span.end > last.end) spans[spans.length - 1] = span;
    },
    (position) => ACRONYM.test(text.slice(words[position].start, words[position].end)),
  );
  return spans;
}

/** Returns a function that finds where a text spells out one of the labels. */
export function labelSpans(labels: readonly string[]): (text: string) => TextSpan[] {
  const matcher = new LabelMatcher([labels]);
  return (text) => conceptSpans(matcher, text);
}
