import { tally, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";

/** Marks that no tag contains. */
const certainMarks = ["|", ";", "\n", "\t", "；", "、", "，"];

export const hashtag = " #";

/** A run of marks that may stand between tags, unlike those inside "e-mail", "R&D", "C++" or "Node.js". */
const possibleMark = /#{2,}|(?<!:)\/+(?!\/)|[\\>:~^*·•¦]+| [-–—+] /gu;

/** A list as Python or JSON prints it, which is how data frames save a list in a cell. */
const printedList = /^[[{]\s*(?:["'][\s\S]*["']\s*)?[\]}]$/;
const quotedItem = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;

/** What people and databases put in a cell that has no tags. */
const placeholder = /^(?:#?n\/a|null|nan|none|[-–—]+|\\N)$/i;

/** The marks that separate the tags in these cells, judged from the whole column. */
export function findSeparators(allCells: string[], holdsOneEach: boolean, file: InputFile): string[] {
  const given = file.options.tagSeparator;
  if (given !== undefined) return given === "" ? [] : [given.replace("\\n", "\n").replace("\\t", "\t")];
  const cells = allCells.filter((cell) => !isPrintedList(cell) && !placeholder.test(cell));
  const certain = certainMarks.filter((mark) => cells.some((cell) => cell.includes(mark)));
  const withComma = cells.filter((cell) => cell.includes(","));
  if (withComma.length === 0) return certain.length > 0 ? certain : repeatedMark(cells);
  const hasCertain = (cell: string): boolean => certain.some((mark) => cell.includes(mark));
  const mixed = withComma.find(hasCertain);
  const parts = unique(cells.flatMap((cell) => splitTags(cell, certain)));
  if (piecesRecur(parts, ",", mixed === undefined ? "some" : "every")) return [...certain, ","];

  if (certain.length === 0) {
    const isRepeatedName = holdsOneEach && unique(withComma).length * 2 <= withComma.length;
    return isRepeatedName ? [] : [","];
  }
  if (cells.filter(hasCertain).length >= withComma.length) return certain;
  if (mixed === undefined) return [...certain, ","];
  const candidates = [...certain, ","].map((mark) => JSON.stringify(mark)).join(" or ");
  const example = JSON.stringify(mixed.slice(0, 80));
  throw new TagloomError(
    "input",
    `${file.name}: cannot tell whether ${candidates} separates the tags in ${example}. Choose with --tag-separator.`,
  );
}

export function splitTags(cell: string, separators: string[]): string[] {
  if (placeholder.test(cell)) return [];
  const pieces = isPrintedList(cell)
    ? [...cell.matchAll(quotedItem)].map((match) => unescapeItem(match[1] ?? match[2]))
    : separators.reduce((parts, mark) => parts.flatMap((part) => part.split(mark)), [` ${withoutBrackets(cell)}`]);
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

export function isPrintedList(cell: string): boolean {
  return printedList.test(cell);
}

function withoutBrackets(cell: string): string {
  return /^\[[^[\]]*\]$|^\{[^{}]*\}$/.test(cell) ? cell.slice(1, -1) : cell;
}

function unescapeItem(item: string): string {
  return item.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_escape, code?: string, character?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (character ?? ""),
  );
}

/** A mark separates tags when the pieces it makes turn up in other combinations; "Food, drink" alone does not. */
function piecesRecur(distinctParts: string[], mark: string, howMany: "some" | "every"): boolean {
  const pieceLists = distinctParts.map((part) => unique(splitTags(part.toLowerCase(), [mark])));
  const counts = tally(pieceLists.flat());
  const divided = pieceLists.filter((pieces) => pieces.length > 1);
  const recurring = divided.filter((pieces) => pieces[howMany]((piece) => (counts.get(piece) ?? 0) > 1));
  return recurring.length * 2 > divided.length;
}

/** An unusual separator shows in many different cells, where the slash of "CI/CD" shows in a few. */
function repeatedMark(cells: string[]): string[] {
  if (cells.length > 0 && cells.every((cell) => /^#\p{L}/u.test(cell))) return [hashtag];
  const distinct = unique(cells).filter((cell) => !cell.includes("://"));
  const counts = tally(distinct.flatMap((cell) => unique(cell.match(possibleMark) ?? [])));
  const [mark, count] = [...counts].sort((first, second) => second[1] - first[1])[0] ?? ["", 0];
  const share = count / distinct.length;
  const isOrdinary = /^(?:[/:]| . )$/.test(mark);
  const isRepeated = count > 1 || distinct.some((cell) => cell.split(mark).length > 2);
  const isCommon = isOrdinary
    ? isRepeated && (share >= 0.5 || (share >= 0.25 && piecesRecur(distinct, mark, "some")))
    : share >= 0.25;
  return isCommon ? [mark] : [];
}
