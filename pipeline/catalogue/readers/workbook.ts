import { strFromU8, type Unzipped, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { messageOf, TagloomError } from "../../errors.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import { limits, tooLarge } from "../limits.js";
import type { FileReading } from "../reader.js";
import { quoted } from "../rows/choose-fields.js";
import { findHeader, readTable, type TableRow } from "../rows/read-table.js";
import { columnNumber, fillMergedTags, sheetTexts } from "./merged-cells.js";

interface Sheet {
  name: string;
  rows: TableRow[];
}

export async function read(file: InputFile): Promise<FileReading> {
  const sheets = await sheetsOf(file);
  const sheet = chooseSheet(sheets, file);
  const reading = readTable(sheet.rows, `xlsx (sheet "${sheet.name}")`, file);
  const others = sheets.filter((other) => other !== sheet && other.rows.length > 0).map(({ name }) => name);
  if (others.length > 0) reading.notes?.push(`other sheets were left out (${quoted(others)}; see --sheet)`);
  return reading;
}

async function sheetsOf(file: InputFile): Promise<Sheet[]> {
  try {
    const parts = withinLimits(file);
    const packed = Buffer.from(zipSync(parts, { level: 0 }));
    // Numbers stay as written, so that a long id keeps its digits.
    const sheets = await readWorkbook(packed, { parseNumber: (digits) => digits, trim: false });
    const texts = sheetTexts(parts);
    return sheets.map(({ sheet, data }, position) => {
      const grid = data.map((cells) => cells.map(cellText));
      fillMergedTags(grid, texts[position] ?? "");
      const rows = grid.map((cells, index) => ({ cells, place: `row ${index + 1}` }));
      return { name: sheet, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
    });
  } catch (error) {
    if (error instanceof TagloomError) throw error;
    throw new TagloomError("input", `${file.name}: not a readable xlsx workbook (${messageOf(error)}).`);
  }
}

/** The workbook's XML, once it is known to be of a size that the reader can hold. */
function withinLimits(file: InputFile): Unzipped {
  let size = 0;
  const parts = unzipSync(file.bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > limits.workbookBytes) throw tooLarge(file.name, limits.workbookBytes, "an unpacked workbook");
      return true;
    },
  });
  const sheets = Object.entries(parts).filter(([name]) => name.includes("worksheets/"));
  if (sheets.reduce((cells, [, xml]) => cells + cellsSpanned(strFromU8(xml, true)), 0) > limits.sheetCells) {
    const advice = "Delete any stray cell far from the table, or save the sheet as CSV.";
    throw new TagloomError("limit", `${file.name}: spans more than the limit of ${limits.sheetCells} cells. ${advice}`);
  }
  return parts;
}

/** The reader fills the whole rectangle up to the last cell with a value. */
function cellsSpanned(sheetXml: string): number {
  let rows = 0;
  let columns = 0;
  for (const [tag] of sheetXml.matchAll(/<(?:\w+:)?c\s[^<>]*[^/<>]>/g)) {
    const [, letters = "", row = "0"] = /\sr=["']([A-Z]+)(\d+)/.exec(tag) ?? [];
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace(/T00:00:00\.000Z$|\.000Z$|Z$/, "") ?? "";
  // Excel writes a carriage return, and other control characters, as _x000D_.
  return String(cell ?? "")
    .replace(/_x([\dA-F]{4})_/g, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}

function chooseSheet(sheets: Sheet[], file: InputFile): Sheet {
  const { sheet: wanted } = file.options;
  const namesOf = (some: Sheet[]): string => quoted(some.map(({ name }) => name));
  if (wanted !== undefined) {
    const named = sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase());
    const found = named ?? sheets[Number(wanted) - 1];
    if (!found) throw new NotACatalogue(file, `--sheet: there is no sheet "${wanted}", only ${namesOf(sheets)}.`);
    return found;
  }
  const filled = sheets.filter(({ rows }) => rows.length > 1);
  if (filled.length === 0) throw new NotACatalogue(file, "has no sheet with rows under a header.");
  const scores = filled.map(({ rows }) => {
    const cells = rows.map((row) => row.cells);
    return Math.min(3, findHeader(cells, file.options).roleCount);
  });
  const best = filled.filter((_sheet, index) => scores[index] === Math.max(...scores));
  if (best.length === 1 || (file.isDiscovered && Math.max(...scores) < 2)) return best[0];
  throw new TagloomError(
    "input",
    `${file.name}: the APIs could be on the sheets ${namesOf(best)}. Choose with --sheet.`,
  );
}
