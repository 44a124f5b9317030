const NEWLINE = 10;

/** Node keeps a longer text outside the heap, where every 64 MB of them cost a full collection. */
const WINDOW_BYTES = 1 << 16;

/** Pieces of a little over `size` bytes that end at a line's end. */
export function splitAtLines(bytes: Buffer, size = WINDOW_BYTES): Buffer[] {
  const pieces: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start + size) + 1 || bytes.length;
    pieces.push(bytes.subarray(start, end));
    start = end;
  }
  return pieces;
}

/** Edits lines of UTF-8 as text with one character for each byte, which is many times faster than decoding it. */
export function editBytes(bytes: Buffer, edit: (lines: string) => string): Buffer {
  const texts = splitAtLines(bytes).map((piece) => edit(piece.toString("latin1")));
  const edited = Buffer.allocUnsafe(texts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const text of texts) end += edited.write(text, end, "latin1");
  return edited;
}

/** A text as `editBytes` sees it. */
export const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
