import { TagloomError } from "../../errors.js";
import { type InputFile, NotACatalogue, type ReadOptions } from "../input-file.js";
import { limits } from "../limits.js";
import type { FileReading } from "../reader.js";
import { namesDescription, rankOfName, rolesAmong } from "./field-names.js";
import { type RawRow, readRows } from "./read-rows.js";

export interface TableRow {
  cells: string[];
  /** Such as "line 4". */
  place: string;
  /** Where it starts, in delimited text. */
  line?: number;
  /** Why the row could not be cut into cells. It is reported once the table is known to be a catalogue. */
  fault?: string;
}

/** How far down a header is looked for, under titles and remarks. */
export const headerSearchRows = 50;

/** The row that names the most roles; where none does, the first that is as wide as the table. */
export function findHeader(rows: string[][], options: ReadOptions): { index: number; roleCount: number } {
  const top = rows.slice(0, headerSearchRows).map((cells) => cells.slice(0, limits.columns).filter(isFilled));
  const widest = Math.max(0, ...top.map((cells) => cells.length));
  const counts = top.map((cells) => (cells.length === 1 && widest > 2 ? 0 : rolesAmong(cells, options).length));
  const roleCount = Math.max(0, ...counts);
  const firstWide = top.findIndex((cells) => cells.length === widest);
  const best = counts.indexOf(roleCount);
  // One usual word below the first full row is a value, such as the tag "API".
  return roleCount === 0 || (roleCount === 1 && best > firstWide)
    ? { index: firstWide, roleCount: 0 }
    : { index: best, roleCount };
}

export function readTable(allRows: TableRow[], format: string, file: InputFile, delimiter?: string): FileReading {
  const filled = allRows.filter((row) => row.cells.some(isFilled));
  if (filled.length === 0) throw new NotACatalogue(file, "is empty.");
  const { index, roleCount } = findHeader(
    filled.slice(0, headerSearchRows).map((row) => row.cells),
    file.options,
  );
  const header = filled[index].cells;
  if (roleCount === 0 && header.some((cell) => cell.split(" ").length > 4)) {
    const cause = `${filled[index].place} looks like data, not a header`;
    throw new NotACatalogue(file, `${cause}. Add a row that names the columns, such as name, description, tags.`);
  }
  if (header.length > limits.columns) {
    throw new TagloomError("limit", `${file.name}: has ${header.length} columns; the limit is ${limits.columns}.`);
  }
  const body = filled.slice(index + 1).filter(({ cells }) => !header.every((name, column) => name === cells[column]));
  const footer = body.splice(body.findLastIndex(({ cells }) => !isFooter(cells)) + 1);
  const columns = columnNames(header, body);
  const lastNeeded = columns.findLastIndex(({ name }) => namesDescription(name));

  const holdsOnlyTags = (cells: string[]): boolean =>
    cells.every((cell, column) => !isFilled(cell) || rankOfName(header[column], "tags") !== undefined);

  const lines = body.map(({ line = 0 }) => line);
  const table = delimiter && { delimiter, headerLine: filled[index].line ?? 0, width: header.length, columns, lines };
  const rows: RawRow[] = [];
  const misfits: TableRow[] = [];
  for (const row of body) {
    const { cells, place, line = 0 } = row;
    const isCutShort = cells.length <= (columns[lastNeeded]?.position ?? -1) && !holdsOnlyTags(cells);
    if (isCutShort || cells.slice(header.length).some(isFilled)) misfits.push(row);
    else {
      const fields = Object.fromEntries(columns.map(({ name, position }) => [name, cells[position] ?? ""]));
      rows.push({ fields, place: () => place, origin: table ? { table, line } : undefined });
    }
  }
  const names = columns.map(({ name }) => name);
  const reading = readRows(rows, file, names);
  for (const { place, fault } of allRows) if (fault) file.reject(place, fault);
  for (const { cells, place } of misfits) {
    file.reject(
      place,
      `the row has ${cells.length} ${cells.length === 1 ? "cell" : "cells"} and the header ${header.length}`,
    );
  }
  const notes = [
    index > 0 && `the header is on ${filled[index].place}, and what is above it was left out`,
    footer.length > 0 && `the footer from ${footer[0].place} was left out`,
  ].filter((note) => note !== false);
  return { format, notes, ...reading };
}

/** A row of totals, or a remark such as "Source: …", under the table. */
function isFooter(cells: string[]): boolean {
  const [first, ...others] = cells.map((cell) => cell.trim()).filter(Boolean);
  if (/^(?:(?:grand )?totals?|sum|count)[\s:\d,.]*$/i.test(first))
    return others.every((cell) => !/\p{L}{4}/u.test(cell));
  const isRemark = /^(?:(?:sources?|notes?):|(?:exported|generated|last updated)\b|[*©#] |```$)/i.test(first);
  return isRemark && others.length === 0 && first === cells[0].trim();
}

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** A distinct name for each column in use. Unnamed columns after a tag column carry on its tags. */
function columnNames(header: string[], body: TableRow[]): { name: string; position: number }[] {
  const used = new Set<string>();
  let previous = "";
  return header.flatMap((cell, position) => {
    if (isFilled(cell)) previous = cell.trim();
    else if (!body.some(({ cells }) => isFilled(cells[position] ?? ""))) return [];
    const base = isFilled(cell) || rankOfName(previous, "tags") !== undefined ? previous : "";
    let name = base;
    for (let copy = 2; used.has(name); copy++) name = `${base} (${copy})`.trim();
    used.add(name);
    return [{ name, position }];
  });
}
