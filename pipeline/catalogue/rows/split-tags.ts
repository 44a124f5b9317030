import { compareText, tally, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import { isPrintedList, itemsOfPrintedList, placeholder } from "./printed-list.js";

/** Marks that no tag contains. */
const certainMarks = ["|", ";", "\n", "\t", "；", "、", "，", "｜", "،", "؛"];

/** SharePoint's separator, unless the tags are hashtags. */
const sharePointMark = ";#";

export const hashtag = " #";

/** A run of marks that may stand between tags, unlike those inside "e-mail", "R&D", "C++" or "Node.js". */
const possibleMark = /#{2,}|(?<!:)\/+(?!\/)|[\\>:~^*·•¦]+| [-–—+] |(?<=[\p{L}\p{N}])[#+](?=\p{L})/gu;

/** The marks that separate the tags in these cells, judged from the whole column. */
export function findSeparators(allCells: string[], holdsOneEach: boolean, file: InputFile): string[] {
  const given = file.options.tagSeparator;
  if (given !== undefined) return given === "" ? [] : [given.replace("\\n", "\n").replace("\\t", "\t")];
  const cells = allCells.filter((cell) => !isPrintedList(cell) && !placeholder.test(cell));
  const marks = cells.some((cell) => cell.startsWith("#")) ? certainMarks : [sharePointMark, ...certainMarks];
  const certain = marks.filter((mark) => cells.some((cell) => cell.includes(mark)));
  const withComma = cells.filter((cell) => cell.includes(","));
  if (withComma.length === 0) {
    const found = certain.length > 0 ? certain : repeatedMark(cells);
    return found.length === 0 && !holdsOneEach && areWordLists(cells) ? [" "] : found;
  }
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
  const pieces = isPrintedList(cell) ? itemsOfPrintedList(cell) : splitOutsideQuotes(withoutBrackets(cell), separators);
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

function withoutBrackets(cell: string): string {
  return /^\[[^[\]]*\]$|^\{[^{}]*\}$/.test(cell) ? cell.slice(1, -1) : cell;
}

/** Airtable and Drupal put quotes around a tag that holds the separator. */
function splitOutsideQuotes(cell: string, separators: string[]): string[] {
  const split = (text: string): string[] =>
    separators.reduce((parts, mark) => parts.flatMap((part) => part.split(mark)), [` ${text}`]);
  if (!cell.includes('"') || separators.length === 0) return split(cell);
  const mark = separators.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const stretches = cell.split(new RegExp(`(?<=^|${mark}) ?"([^"]*)" ?(?=${mark}|$)`));
  return stretches.flatMap((stretch, index) => (index % 2 === 1 ? stretch : split(stretch)));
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
  const [mark, count] = [...counts].sort(
    (first, second) => second[1] - first[1] || compareText(first[0], second[0]),
  )[0] ?? ["", 0];
  const share = count / distinct.length;
  const isOrdinary = /^(?:[/:#+]| . )$/.test(mark);
  const isRepeated = count > 1 || distinct.some((cell) => cell.split(mark).length > 2);
  const isCommon = isOrdinary
    ? isRepeated && (share >= 0.5 || (share >= 0.25 && piecesRecur(distinct, mark, "some")))
    : share >= 0.25;
  return isCommon ? [mark] : [];
}

/** Tags with only spaces between them make long cells that seldom repeat, of words that do, and join none with "and". */
function areWordLists(cells: string[]): boolean {
  const distinct = unique(cells);
  const count = (pattern: RegExp): number => distinct.filter((cell) => pattern.test(cell)).length;
  const areVaried = distinct.length >= 10 && distinct.length * 4 > cells.length;
  const areLong = count(/ \S+ /) * 4 >= distinct.length;
  const arePhrases = count(/ (?:&|and|of|for|the|und|et|de|y) /i) * 20 > distinct.length;
  return areVaried && areLong && !arePhrases && piecesRecur(distinct, " ", "some");
}
