import { once } from "node:events";
import { realpath, stat, writeFile } from "node:fs/promises";
import stringWidth from "string-width";
import { messageOf, TagloomError } from "../errors.js";

/** Catalogue text must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function progress(message: string): void {
  process.stderr.write(`${printable(message)}…\n`);
}

export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export { count, number } from "../text/count.js";

/** Text as one word of a command that the user may paste. */
export const shellWord = (text: string): string =>
  /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export type TableCell = string | number | undefined;

const NARROWEST_COLUMN = 12;

/** Shares out a terminal's width, cutting the widest columns first. Piped output is never cut. */
function fitted(widths: number[]): number[] {
  const room = (process.stdout.isTTY && process.stdout.columns) || Number.POSITIVE_INFINITY;
  const total = (cap: number) => widths.reduce((sum, width) => sum + Math.min(width, cap) + 2, -2);
  let cap = Math.min(room, Math.max(...widths));
  while (cap > NARROWEST_COLUMN && total(cap) > room) cap--;
  return widths.map((width) => Math.min(width, cap));
}

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const letters = [...text].slice(0, 2 * width);
  while (stringWidth(letters.join("")) >= width) letters.pop();
  return `${letters.join("")}…`;
}

/** Aligned lines under a header, where an ideograph takes two columns. Columns of numbers align to the right. */
export function table(header: string[], rows: TableCell[][]): string[] {
  const lines = [header, ...rows].map((row) => row.map((cell) => printable(`${cell ?? ""}`.replace(/\s+/g, " "))));
  const widths = fitted(
    header.map((_, column) => lines.reduce((width, line) => Math.max(width, stringWidth(line[column])), 0)),
  );
  const numeric = header.map((_, column) => lines.slice(1).every((line) => /^[-+\d.,%]*$/.test(line[column])));
  const pad = (text: string, column: number) => {
    const shown = cut(text, widths[column]);
    const spaces = " ".repeat(widths[column] - stringWidth(shown));
    return numeric[column] ? spaces + shown : shown + spaces;
  };
  return lines.map((line) => line.map(pad).join("  ").trimEnd());
}

/** Writes to standard output or, whole or not at all, to a file. */
export async function emit(pieces: AsyncIterable<string> | Iterable<string>, file?: string): Promise<void> {
  if (file === undefined || file === "-") {
    for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, "drain");
    return;
  }
  const { writeDurably } = await import("../store/folder/durable-file.js");
  const existing = await stat(file).catch(() => undefined);
  // A device or a pipe must be written to, not replaced; and a link must go on leading to its file.
  const written =
    existing && !existing.isFile()
      ? writeFile(file, pieces)
      : writeDurably(existing ? await realpath(file) : file, pieces);
  await written.catch((error) => {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new TagloomError("input", `Could not write ${file}: ${messageOf(error).split(",")[0]}`);
  });
}
