import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import type { Tree } from "../reader.js";
import { errorLine, lineFinder } from "./json-positions.js";

/** A string, or a bare word or number. */
const jsonToken = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"[\]{}:,]+/g;

export function parseJson(file: InputFile): Tree[] {
  const { text } = file;
  if (text.trim() === "") return [];
  try {
    const value = parseValue(text);
    const lineOf = lineFinder(text);
    return [{ value, placeOf: (path) => `line ${lineOf(path)}`, exactValue: () => withExactNumbers(text, value) }];
  } catch (error) {
    if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return parseJsonLines(file);
    const line = errorLine(text);
    throw new TagloomError("input", `${file.name}, line ${line}: ${notJson(error)}.`);
  }
}

export function parseJsonLines(file: InputFile): Tree[] {
  if (/^\s*[[{][ \t]*[\r\n]/.test(file.text)) return parseJson(file);
  return file.text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const place = `line ${index + 1}`;
    try {
      const value = parseValue(line);
      return [{ value, placeOf: () => place, exactValue: () => withExactNumbers(line, value) }];
    } catch (error) {
      file.reject(place, notJson(error));
      return [];
    }
  });
}

/** Python writes a missing value as NaN, which JSON does not have. */
function parseValue(text: string): unknown {
  if (!/: ?NaN[,}\s]/.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(jsonToken, (token) => (token === "NaN" ? "null" : token)));
}

function notJson(error: unknown): string {
  const cause = messageOf(error).replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".* is not valid JSON$/s, "");
  return `not valid JSON (${cause})`;
}

/** A double cannot hold an id of 17 digits, so such numbers are read again as text. */
function withExactNumbers(text: string, value: unknown): unknown {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return value;
  const quoteIfUnsafe = (token: string): string =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  return parseValue(text.replace(jsonToken, quoteIfUnsafe));
}
