import { labelOf } from "../values.js";

/** What people and databases put where there is no tag. */
export const placeholder = /^(?:#?n\/a|null|nan|none|[-–—]+|\\N)$/i;

const bracketed = /^(?:\[([\s\S]*)\]|\{([\s\S]*)\}|c?\(([\s\S]*)\))$/;
const startsQuotedItem = /^\s*$|(?:^|,)[ \n]{0,40}(?:\{\s{0,40})?u?["']/;
const angled = /^(?:<[^<>/][^<>]*>)+$/;
const quoted = String.raw`u?"((?:[^"\\]|\\.)*)"|u?'((?:[^'\\]|\\.)*)'`;
const item = new RegExp(String.raw`${quoted}|([^\s,[\]][^,[\]]*)`, "g");
const member = new RegExp(String.raw`["'](\w+)["']: ?(?:${quoted})`, "g");

/** A list as JSON, Python, R or PostgreSQL prints it into a cell, or tags in angle brackets. */
export function isPrintedList(cell: string): boolean {
  const content = contentOf(cell);
  return content === undefined ? angled.test(cell) : startsQuotedItem.test(content);
}

export function itemsOfPrintedList(cell: string): string[] {
  const content = contentOf(cell);
  if (content === undefined) return cell.split(/[<>]/);
  if (/^\s*\{/.test(content)) return content.split(/\}\s*,\s*\{/).flatMap((object) => labelOfObject(object) ?? []);
  return [...content.matchAll(item)].flatMap(([, double, single, bare]) => {
    if (bare === undefined) return unescaped(double ?? single);
    return placeholder.test(bare.trim()) ? [] : bare;
  });
}

function contentOf(cell: string): string | undefined {
  const [, square, curly, round] = bracketed.exec(cell) ?? [];
  return square ?? curly ?? round;
}

function labelOfObject(object: string): string | undefined {
  const members = [...object.matchAll(member)].map(([, key, double, single]) => [key, unescaped(double ?? single)]);
  return labelOf(Object.fromEntries(members)) ?? members[0]?.[1];
}

function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gi, (_escape, long, short, character) =>
    character ? character : String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );
}
