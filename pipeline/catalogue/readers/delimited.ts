import { CsvError, parse } from "csv-parse/sync";
import { withoutFormulaGuard } from "../formula-guard.js";
import type { InputFile } from "../input-file.js";
import type { FileReading } from "../reader.js";
import { findHeader, headerSearchRows, readTable, type TableRow } from "../rows/read-table.js";

const formatNames = new Map([
  [",", "CSV"],
  ["\t", "TSV"],
  [";", "CSV with semicolons"],
  ["|", "CSV with bars"],
]);

const unclosedQuote = "a quoted cell is not closed";

/** CSV and TSV, with whichever delimiter gives the best header. */
export function read(file: InputFile): FileReading {
  const { text } = file;
  const declared = /^"?sep=([^\n"])"?\n/i.exec(text);
  const delimiter = declared?.[1] ?? findDelimiter(text, file);
  const rows = parseRows(declared ? text.slice(declared[0].length - 1) : text, delimiter);
  return readTable(rows, formatNames.get(delimiter) ?? "CSV", file, delimiter);
}

function findDelimiter(text: string, file: InputFile): string {
  const lines = text.slice(0, 200_000).split("\n");
  const top = lines.filter((line) => /[^\s,;|"]/.test(line)).slice(0, headerSearchRows);
  const scored = [...formatNames.keys()].map((delimiter) => {
    const rows = top.map((line) => line.split(delimiter));
    const { index, roleCount } = findHeader(rows, file.options);
    const width = rows[index]?.length ?? 0;
    return { delimiter, roleCount, fit: width > 1 ? rows.filter((cells) => cells.length === width).length : 0 };
  });
  scored.sort((first, second) => second.roleCount - first.roleCount || second.fit - first.fit);
  return scored[0].delimiter;
}

function parseRows(text: string, delimiter: string): TableRow[] {
  // A quote after a space opens a cell only in a file that pads its cells; in others, spaces are kept.
  const ltrim = delimiter !== "\t" && text.replaceAll('""', "").includes(`${delimiter} "`);
  // A lone quote, as in `5" disk`, is text. Rows of the wrong width are reported later, against the header.
  const syntax = { delimiter, record_delimiter: "\n", relax_column_count: true, ltrim };
  const lines = text.split("\n");
  const rows: TableRow[] = [];
  let nextLine = 0;
  const addRow = (cells: string[]): null => {
    const start = nextLine;
    nextLine += cells.reduce((count, cell) => count + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
    // A quote left open runs on into the next row's quotes; only a strict reading tells that from a cell of many lines.
    const isSuspect = nextLine - start > 1 && cells.some((cell) => cell.startsWith('"') && cell.includes("\n"));
    if (isSuspect && !parses(() => parse(lines.slice(start, nextLine).join("\n"), syntax))) {
      rows.push({ cells: [], place: `line ${start + 1}`, fault: `${unclosedQuote}, and runs on to line ${nextLine}` });
    } else rows.push({ cells: cells.map(withoutFormulaGuard), place: `line ${start + 1}`, line: start + 1 });
    return null;
  };
  const parseRest = (): unknown =>
    parse(nextLine === 0 ? text : lines.slice(nextLine).join("\n"), {
      ...syntax,
      relax_quotes: true,
      on_record: addRow,
    });
  while (!parses(parseRest)) rows.push({ cells: [], place: `line ${++nextLine}`, fault: unclosedQuote });
  return rows;
}

function parses(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch (error) {
    if (error instanceof CsvError) return false;
    throw error;
  }
}
