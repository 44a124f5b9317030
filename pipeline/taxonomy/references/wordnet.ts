import { openSync, readFileSync, readSync } from "node:fs";
import { obtain, remembering } from "../../collections.js";
import { packageFile } from "../../package-files.js";
import { labelKey } from "../../text/label-key.js";

/** One meaning, and the meanings that it points to. */
export interface Sense {
  /** What it is a kind or an instance of. */
  broader: string[];
  /** What it is a part or a member of. */
  wholes: string[];
  /** The fields that it is a term of: "law" for "patent". */
  fields: string[];
  /** Meanings of words derived from its own: "finance" for "financial". */
  derived: string[];
  /** The stems of the words that have this meaning. */
  words: string[];
  /** The stems of its definition's content words. */
  definition: string[];
  /** How many meanings lie below it, and how many above. */
  breadth: number;
  depth: number;
  /** It is written with a capital: a place, a people, a language, a person. */
  isName: boolean;
}

export interface WordNet {
  /** Whether the word is listed as it stands, in any part of speech. */
  has(word: string): boolean;
  /** The word's meanings as a noun, commonest first; or as an adjective, when it is hardly a noun. */
  sensesOf(word: string): readonly string[];
  /** The commonest meaning of a word in a text, of which only the stem is known. */
  senseOfStem(stem: string): string | undefined;
  sense(id: string): Sense;
  /** How many definitions use a stem. Basic notions define the others. */
  definitionsWith(stem: string): number;
}

const NEWLINE = 10;
const TAB = 9;
export const LONGEST_SENSE_ROW = 768;

let opened: WordNet | undefined;

/** The bundled index. Its files are searched in place, so opening it parses nothing. Callers share what it has read. */
export function openWordNet(): WordNet {
  opened ??= indexInFiles();
  return opened;
}

function indexInFiles(): WordNet {
  const words = sortedTable("dist/bundled/wordnet-words.tsv");
  const senses = senseTable("dist/bundled/wordnet-senses.tsv");
  const stems = sortedTable("dist/bundled/wordnet-stems.tsv");
  const read = new Map<string, Sense>();
  const list = (field = ""): string[] => (field ? field.split(" ") : []);
  const listed = remembering((word) => {
    const fields = words(labelKey(word));
    return fields ? list(fields[0]) : null;
  });
  return {
    has: (word) => listed(word) !== null,
    sensesOf: (word) => listed(word) ?? [],
    senseOfStem: (stem) => stems(stem)?.[1] || undefined,
    sense: (id) =>
      obtain(read, id, () => {
        const [broader, wholes, fields, derived, words, definition, breadth, depth, name] = senses(id);
        return {
          broader: list(broader),
          wholes: list(wholes),
          fields: list(fields),
          derived: list(derived),
          words: list(words),
          definition: list(definition),
          breadth: Number(breadth),
          depth: Number(depth),
          isName: name === "name",
        };
      }),
    definitionsWith: remembering((stem) => Number(stems(stem)?.[0] ?? 0)),
  };
}

/** A sense's id is a letter, and then the place of its row in base 36. A run reads only a few of the rows. */
function senseTable(path: string): (id: string) => string[] {
  const row = Buffer.alloc(LONGEST_SENSE_ROW);
  let file: number | undefined;
  return (id) => {
    file ??= openSync(packageFile(path), "r");
    readSync(file, row, 0, row.length, Number.parseInt(id.slice(1), 36));
    const text = row.toString("latin1");
    return text.slice(0, text.indexOf("\n")).split("\t");
  };
}

/** Binary search in an ASCII file whose tab-separated lines are sorted by their first field. Gives the other fields. */
function sortedTable(path: string): (key: string) => string[] | undefined {
  let bytes: Buffer | undefined;
  return (key) => {
    bytes ??= readFileSync(packageFile(path));
    let low = 0;
    let high = bytes.length;
    while (low < high) {
      let start = (low + high) >>> 1;
      while (start > low && bytes[start - 1] !== NEWLINE) start--;
      let order = 0;
      let at = 0;
      for (; order === 0 && at <= key.length; at++) {
        order = bytes[start + at] - (at < key.length ? key.charCodeAt(at) : TAB);
      }
      if (order > 0) {
        high = start;
        continue;
      }
      let end = start + at - 1;
      while (bytes[end] !== NEWLINE) end++;
      if (order === 0) return bytes.toString("latin1", start + at, end).split("\t");
      low = end + 1;
    }
    return undefined;
  };
}
