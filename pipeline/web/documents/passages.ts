export interface Stretch {
  start: number;
  end: number;
}

/** How far a passage may reach to each side of its phrase. */
const REACH = 300;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

/** The span without the white space at its ends. */
export function trimmed(text: string, { start, end }: Stretch): Stretch {
  const inner = text.slice(start, end);
  const from = start + inner.length - inner.trimStart().length;
  return { start: from, end: from + inner.trim().length };
}

/** The sentences that a span touches. */
export function sentencesAround(text: string, { start, end }: Stretch): Stretch {
  const from = Math.max(0, start - REACH);
  // A single line break, as in wrapped text, ends no sentence.
  const sentences = SENTENCES.segment(text.slice(from, end + REACH).replace(/(?<!\n)\n(?!\n)/g, " "));
  const [first, last] = [sentences.containing(start - from), sentences.containing(end - 1 - from)];
  if (!first || !last) return { start, end };
  return trimmed(text, { start: from + first.index, end: from + last.index + last.segment.length });
}

/** Cuts a text into paragraphs that cover all of it, so that a place on the page is a place in the text. */
export function paragraphsOf(text: string): Stretch[] {
  const ends = [...text.matchAll(/\n+(?=[^\n])/g)].map(({ index, 0: breaks }) => index + breaks.length);
  return [...ends, text.length].map((end, index) => ({ start: ends[index - 1] ?? 0, end }));
}
