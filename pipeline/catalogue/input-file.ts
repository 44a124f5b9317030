import { TagloomError } from "../errors.js";
import { decodeText, displayName, extensionOf } from "./input-files.js";

export type FieldRole = "id" | "name" | "description" | "tags" | "url";

export interface ReadOptions {
  /** What the one input holds, which is then only a name. */
  content?: Buffer;
  /** The syntax, where the file's name and start do not tell it. */
  format?: string;
  encoding?: string;
  /** Leave broken records and files out, with a note, instead of stopping. */
  skipInvalid?: boolean;
  /** Give a record for every row, also for a repeated or an empty one. */
  keepDuplicates?: boolean;
  /** The columns or keys to read, with dots for nested keys. An empty name means that there is none. */
  fields?: { id?: string; name?: string; description?: string; tags?: string | string[]; url?: string };
  tagSeparator?: string;
  /** The key that holds the records, with dots for nested keys. */
  recordsAt?: string;
  /** A workbook's sheet, by name or by number from 1. */
  sheet?: string | number;
}

/** Where in its file something stands, such as "line 12". It is only worked out for a message. */
export type LazyPlace = () => string;

/** A readable file that holds something else. A folder skips it; a file named alone is refused. */
export class NotACatalogue extends TagloomError {
  constructor(file: InputFile, cause: string) {
    super("input", `${file.name}: ${cause}`);
  }
}

export class BrokenRecord extends TagloomError {}

/** One file being read: its content, the user's options, and what was wrong with it. */
export class InputFile {
  readonly name: string;
  readonly extension: string;
  readonly skipped: string[] = [];
  private decoded?: string;
  private starts?: number[];

  constructor(
    readonly path: string,
    readonly bytes: Buffer,
    readonly options: ReadOptions,
    /** Found in a folder or by a glob, so it need not be a catalogue. */
    readonly isDiscovered = false,
  ) {
    this.name = displayName(path);
    this.extension = extensionOf(path);
  }

  get rawText(): string {
    return decodeText(this.bytes, this.name, this.options.encoding);
  }

  /** The text with "\n" for every line end. All offsets count in this. */
  get text(): string {
    this.decoded ??= this.rawText.replace(/\r\n?/g, "\n");
    return this.decoded;
  }

  private get lineStarts(): number[] {
    this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return this.starts;
  }

  offsetOfLine(line: number): number {
    return this.lineStarts[line - 1];
  }

  lineAt(offset: number): number {
    let [low, high] = [1, this.lineStarts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  placeAt(offset: number): string {
    return `line ${this.lineAt(offset)}`;
  }

  /** Reports one broken record, which ends the reading unless the user chose to skip such records. */
  reject(place: string, cause: string): void {
    const message = `${this.name}, ${place}: ${cause}`;
    if (!this.options.skipInvalid) {
      throw new BrokenRecord("input", `${message}. Correct it, or leave it out with --skip-invalid.`);
    }
    this.skipped.push(message);
  }
}
