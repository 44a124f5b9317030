import { TagloomError } from "../errors.js";
import type { InputFile } from "./input-file.js";
import type { Reader } from "./reader.js";
import { readTrees } from "./readers/structured.js";
import { parseJson, parseJsonLines } from "./syntax/json.js";

interface Format {
  /** The first is the format's name; `--format` takes any. */
  extensions: string[];
  /** How a file with no telling extension starts. */
  start?: RegExp;
  read: Reader;
}

/** Every catalogue syntax. A file with no telling extension gets the first whose start it has. */
const formats: Format[] = [
  { extensions: ["json"], start: /^\s*[[{]/, read: (file) => readTrees(parseJson(file), "JSON", file) },
  { extensions: ["jsonl", "ndjson"], read: (file) => readTrees(parseJsonLines(file), "JSON Lines", file) },
  {
    extensions: ["csv", "tsv", "tab", "psv"],
    start: /^/,
    read: async (file) => (await import("./readers/delimited.js")).read(file),
  },
];

export function isCatalogueExtension(extension: string): boolean {
  return formats.some(({ extensions }) => extensions.includes(extension));
}

export function readerFor(file: InputFile): Reader {
  const { format } = file.options;
  const named = formats.find(({ extensions }) => extensions.includes(format?.toLowerCase() ?? file.extension));
  if (named) return named.read;
  if (format !== undefined) {
    const known = formats.map(({ extensions }) => extensions[0]).join(", ");
    throw new TagloomError("usage", `--format: "${format}" is not one of ${known}.`);
  }
  const opening = file.text.slice(0, 10_000);
  return (formats.find(({ start }) => start?.test(opening)) as Format).read;
}
