import type { InputFile } from "../input-file.js";
import { encodingOf } from "../input-files.js";

/** Puts `text` in place of a stretch of a file's text. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export const inOrder = (edits: TextEdit[]): TextEdit[] => edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** The edits must be in order. */
function editedText(text: string, edits: TextEdit[], from = 0, to: number = text.length): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? from, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? from, to);
}

/** The file after the edits, with the line ends, encoding and byte order mark that it had. */
export async function editedBytes(file: InputFile, edits: TextEdit[]): Promise<Buffer> {
  const { rawText } = file;
  const lineEnd = /\r\n?|\n/.exec(rawText)?.[0] ?? "\n";
  const doubleEnds = Array.from(rawText.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier);
  let passed = 0;
  const rawOffset = (offset: number): number => {
    while (doubleEnds[passed] < offset) passed++;
    return offset + passed;
  };
  const rawEdits = edits.map(({ start, end, text }) => ({
    start: rawOffset(start),
    end: rawOffset(end),
    text: text.replaceAll("\n", lineEnd),
  }));
  const { encode } = (await import("iconv-lite")).default;
  const encoding = new TextDecoder(encodingOf(file.bytes, file.options.encoding)).encoding;
  // Only the new text is encoded, since an old encoding may have two ways to write one character.
  let position = file.bytes.length - encode(rawText, encoding).length;
  const pieces = [file.bytes.subarray(0, position)];
  for (const [index, { start, end, text }] of rawEdits.entries()) {
    const kept = encode(rawText.slice(rawEdits[index - 1]?.end ?? 0, start), encoding).length;
    pieces.push(file.bytes.subarray(position, position + kept), encode(text, encoding));
    position += kept + encode(rawText.slice(start, end), encoding).length;
  }
  return Buffer.concat([...pieces, file.bytes.subarray(position)]);
}

const CONTEXT_LINES = 3;

/** A unified diff. It is made from the edits, since finding them again takes minutes for a large table. */
export function unifiedDiff(file: InputFile, name: string, edits: TextEdit[]): string {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const lines = linesOf(file.text);
  const blocks: { first: number; last: number; edits: TextEdit[] }[] = [];
  for (const edit of edits) {
    const [first, last] = [edit.start, edit.end].map((offset) => Math.min(file.lineAt(offset), lines.length) - 1);
    const open = blocks.at(-1);
    if (open && first <= open.last) Object.assign(open, { last }).edits.push(edit);
    else blocks.push({ first, last, edits: [edit] });
  }
  const changes = blocks.map(({ first, last, edits: own }) => {
    const before = lines.slice(first, last + 1);
    const from = file.offsetOfLine(first + 1);
    const after = linesOf(editedText(file.text, own, from, from + before.join("").length));
    let start = first;
    for (; before.length > 0 && before[0] === after[0]; start++) for (const each of [before, after]) each.shift();
    while (before.length > 0 && before.at(-1) === after.at(-1)) for (const each of [before, after]) each.pop();
    return { start, end: start + before.length, after };
  });
  const marked = (mark: string, some: string[]): string =>
    some.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`)).join("");
  let diff = `--- a/${name}\n+++ b/${name}\n`;
  for (let [next, shift] = [0, 0]; next < changes.length; ) {
    const from = Math.max(0, changes[next].start - CONTEXT_LINES);
    let [body, position, growth] = ["", from, 0];
    do {
      const { start, end, after } = changes[next++];
      body += marked(" ", lines.slice(position, start)) + marked("-", lines.slice(start, end)) + marked("+", after);
      [position, growth] = [end, growth + after.length - (end - start)];
    } while (changes[next]?.start <= position + 2 * CONTEXT_LINES);
    const to = Math.min(lines.length, position + CONTEXT_LINES);
    diff += `@@ -${from + 1},${to - from} +${from + 1 + shift},${to - from + growth} @@\n${body}${marked(" ", lines.slice(position, to))}`;
    shift += growth;
  }
  return diff;
}
