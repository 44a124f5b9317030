import { strFromU8, type Unzipped } from "fflate";
import { rankOfName } from "../rows/field-names.js";
import { headerSearchRows } from "../rows/read-table.js";

export const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + Number.parseInt(letter, 36) - 9, 0);

/** The XML of each sheet, in the workbook's order. */
export function sheetTexts(parts: Unzipped): string[] {
  const text = (name: string): string => (parts[name] ? strFromU8(parts[name], true) : "");
  const relations = text("xl/_rels/workbook.xml.rels").match(/<(?:\w+:)?Relationship\s[^<>]*>/g) ?? [];
  const targets = new Map(
    relations.map((tag) => [/\sId="([^"]*)"/.exec(tag)?.[1], /\sTarget="(?:\/xl\/)?([^"]*)"/.exec(tag)?.[1]]),
  );
  const sheets = text("xl/workbook.xml").match(/<(?:\w+:)?sheet\s[^<>]*>/g) ?? [];
  return sheets.map((tag) => text(`xl/${targets.get(/\s\w+:id="([^"]*)"/.exec(tag)?.[1])}`));
}

/** A category that is merged down beside several APIs is stored once, but belongs to each of them. */
export function fillMergedTags(rows: string[][], sheetXml: string): void {
  const ranges = sheetXml.matchAll(/<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g);
  const filledTo = new Map<number, number>();
  const byTop = [...ranges].map(([, letters, top, bottom]) => [Number(top), Number(bottom), columnNumber(letters) - 1]);
  for (const [top, bottom, column] of byTop.sort(([first], [second]) => first - second)) {
    const above = rows.slice(0, Math.min(top - 1, headerSearchRows));
    if (!above.some((cells) => rankOfName(cells[column] ?? "", "tags") !== undefined)) continue;
    // Ranges overlap only in a damaged file, where filling each in full could take very long.
    if (top <= (filledTo.get(column) ?? 0)) continue;
    filledTo.set(column, bottom);
    for (const cells of rows.slice(top, bottom)) if (cells.some(Boolean)) cells[column] ||= rows[top - 1][column] ?? "";
  }
}
