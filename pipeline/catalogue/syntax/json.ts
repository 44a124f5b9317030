import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import type { Tree } from "../reader.js";

export function parseJson(file: InputFile): Tree[] {
  try {
    const value: unknown = JSON.parse(file.text);
    return [{ value, placeOf: (path) => path.join("."), exactValue: () => withExactNumbers(file.text, value) }];
  } catch (error) {
    if (error instanceof TagloomError) throw error;
    if (/^\s*\{.*\}\s*\n\s*\{/.test(file.text)) return parseJsonLines(file);
    throw new TagloomError("input", `${file.name}: not valid JSON: ${messageOf(error)}`);
  }
}

export function parseJsonLines(file: InputFile): Tree[] {
  return file.text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const place = `line ${index + 1}`;
    try {
      const value: unknown = JSON.parse(line);
      return [{ value, placeOf: () => place, exactValue: () => withExactNumbers(line, value) }];
    } catch (error) {
      file.reject(place, `not valid JSON (${messageOf(error)})`);
      return [];
    }
  });
}

/** A double cannot hold an id of 17 digits, so such numbers are read again as text. */
function withExactNumbers(text: string, value: unknown): unknown {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return value;
  const quoteIfUnsafe = (token: string): string =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, quoteIfUnsafe));
}
