import { createRequire } from "node:module";
import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import type { ParsedTree, ValueSpan } from "./tree.js";

/** A string, a bare word or number, or a bracket. */
const jsonToken = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"[\]{}:,]+|[[\]{}]/g;

export function parseJson(file: InputFile): ParsedTree[] {
  const { text } = file;
  if (text.trim() === "") return [];
  try {
    return [{ value: parseValue(text), span: spanIn(text, text.search(/\S/), text.length), isJson: true }];
  } catch (error) {
    if (/^\s*\{.*\}[ \t]*\n\s*\{/.test(text)) return parseJsonLines(file);
    throw new TagloomError("input", `${file.name}, ${file.placeAt(errorOffset(text))}: ${notJson(error)}.`);
  }
}

export function parseJsonLines(file: InputFile): ParsedTree[] {
  if (/^\s*[[{][ \t]*\n/.test(file.text)) return parseJson(file);
  return [...file.text.matchAll(/\S[^\n]*/g)].flatMap(({ 0: line, index }) => {
    try {
      return [{ value: parseValue(line), span: spanIn(file.text, index, index + line.length), isJson: true }];
    } catch (error) {
      file.reject(file.placeAt(index), notJson(error));
      return [];
    }
  });
}

/** Python writes a missing value as NaN, which JSON does not have. A double cannot hold an id of 17 digits. */
function parseValue(text: string): unknown {
  if (!/: ?NaN[,}\s]|[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  const isUnsafe = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(
    text.replace(jsonToken, (token) => (token === "NaN" ? "null" : isUnsafe(token) ? `"${token}"` : token)),
  );
}

function notJson(error: unknown): string {
  const cause = messageOf(error).replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".* is not valid JSON$/s, "");
  return `not valid JSON (${cause})`;
}

/** JSON.parse gives no position for most faults. The other parser recurses, so absurd nesting ends its scan early. */
function errorOffset(json: string): number {
  const { visit }: typeof import("jsonc-parser") = createRequire(import.meta.url)("jsonc-parser");
  const offsets: number[] = [];
  try {
    visit(json, { onError: (_code, offset) => offsets.push(offset) }, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return json.slice(0, (offsets[0] ?? 0) + 1).trimEnd().length - 1;
}

/** A list or map is scanned only when it is asked about, and then one level deep. */
function spanIn(json: string, start: number, end: number): ValueSpan {
  let children: Map<string, ValueSpan> | undefined;
  return { start, end, children: () => (children ??= childrenIn(json, start, end)) };
}

function childrenIn(json: string, start: number, end: number): Map<string, ValueSpan> {
  const children = new Map<string, ValueSpan>();
  let [depth, from] = [0, 0];
  let key: string | undefined;
  for (const { 0: token, index } of json.slice(start, end).matchAll(jsonToken)) {
    if (depth === 1) from = start + index;
    depth += token === "[" || token === "{" ? 1 : token === "]" || token === "}" ? -1 : 0;
    if (depth !== 1 || index === 0) continue;
    if (json[start] === "{" && key === undefined) key = JSON.parse(token);
    else {
      children.set(key ?? `${children.size}`, spanIn(json, from, start + index + token.length));
      key = undefined;
    }
  }
  return children;
}
