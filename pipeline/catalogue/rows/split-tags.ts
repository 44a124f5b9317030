import { tally, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";

/** Marks that no tag contains. */
const certainMarks = ["|", ";", "\n", "\t", "；", "、", "，"];

/** A run of marks that may stand between tags, unlike those inside "e-mail", "R&D", "C++" or "Node.js". */
const possibleMark = /(?<=^| )#(?=\p{L})|#{2,}|(?<!:)\/+(?!\/)|[\\>:~^*·•¦]+| [-–—+] /gu;

/** A list as Python or JSON prints it, which is how data frames save a list in a cell. */
const printedList = /^[[{]\s*(?:["'][\s\S]*["']\s*)?[\]}]$/;
const quotedItem = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;

/** The marks that separate the tags in these cells, judged from the whole column. */
export function findSeparators(allCells: string[], holdsOneEach: boolean, file: InputFile): string[] {
  const given = file.options.tagSeparator;
  if (given !== undefined) return given === "" ? [] : [given.replace("\\n", "\n").replace("\\t", "\t")];
  const cells = allCells.filter((cell) => !printedList.test(cell));
  const certain = certainMarks.filter((mark) => cells.some((cell) => cell.includes(mark)));
  const withComma = cells.filter((cell) => cell.includes(","));
  if (withComma.length === 0) return certain.length > 0 ? certain : repeatedMark(cells);
  if (piecesRecur(unique(cells.flatMap((cell) => splitTags(cell, certain))), ",")) return [...certain, ","];

  if (certain.length === 0) {
    const isRepeatedName = holdsOneEach && unique(withComma).length * 2 <= withComma.length;
    return isRepeatedName ? [] : [","];
  }
  const hasCertain = (cell: string): boolean => certain.some((mark) => cell.includes(mark));
  if (cells.filter(hasCertain).length >= withComma.length) return certain;
  const mixed = withComma.find(hasCertain);
  if (mixed === undefined) return [...certain, ","];
  const candidates = [...certain, ","].map((mark) => JSON.stringify(mark)).join(" or ");
  const example = JSON.stringify(mixed.slice(0, 80));
  throw new TagloomError(
    "input",
    `${file.name}: cannot tell whether ${candidates} separates the tags in ${example}. Choose with --tag-separator.`,
  );
}

export function splitTags(cell: string, separators: string[]): string[] {
  const pieces = printedList.test(cell)
    ? [...cell.matchAll(quotedItem)].map((match) => unescapeItem(match[1] ?? match[2]))
    : separators.reduce((parts, mark) => parts.flatMap((part) => part.split(mark)), [withoutBrackets(cell)]);
  return pieces.map((piece) => piece.trim()).filter(Boolean);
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
function piecesRecur(distinctParts: string[], mark: string): boolean {
  const pieceLists = distinctParts.map((part) => unique(splitTags(part.toLowerCase(), [mark])));
  const counts = tally(pieceLists.flat());
  const divided = pieceLists.filter((pieces) => pieces.length > 1);
  const recurring = divided.filter((pieces) => pieces.some((piece) => (counts.get(piece) ?? 0) > 1));
  return recurring.length * 2 > divided.length;
}

/** An unusual separator shows in many different cells, where the slash of "CI/CD" shows in a few. */
function repeatedMark(cells: string[]): string[] {
  const distinct = unique(cells).filter((cell) => !cell.includes("://"));
  const counts = tally(distinct.flatMap((cell) => unique(cell.match(possibleMark) ?? [])));
  const [mark, count] = [...counts].sort((first, second) => second[1] - first[1])[0] ?? ["", 0];
  if (count < 2) return [];
  const isCommon = count >= distinct.length / 2 || (count >= distinct.length / 4 && piecesRecur(distinct, mark));
  return isCommon ? [mark] : [];
}
