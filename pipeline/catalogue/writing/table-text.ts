import { withFormulaGuard } from "../formula-guard.js";
import type { InputFile } from "../input-file.js";
import type { DelimitedTable } from "../reader.js";
import type { TextEdit } from "./text-edits.js";

/** The text edits that give cells new values. `values` has them by line and column; an unknown column is added. */
export function tableEdits(
  file: InputFile,
  table: DelimitedTable,
  values: Map<number, Map<string, string>>,
): TextEdit[] {
  const { text } = file;
  const { delimiter, headerLine, width, columns, lines } = table;
  const mark = delimiter.replace(/\W/, "\\$&");
  const cellPattern = new RegExp(String.raw`( *)("(?:[^"]|"")*"(?=[ ]*(?:${mark}|\n|$))|[^${mark}\n]*)[ ]*`, "y");
  const cellsOn = (line: number) => {
    const cells: { start: number; end: number; next: number }[] = [];
    for (let offset = file.offsetOfLine(line); cells.length === 0 || text[offset - 1] === delimiter; ) {
      cellPattern.lastIndex = offset;
      const [whole, padding, content] = cellPattern.exec(text) as string[];
      const start = offset + (content.startsWith('"') ? padding.length : 0);
      cells.push({ start, end: offset + padding.length + content.length, next: offset + whole.length });
      offset += whole.length + 1;
    }
    return cells;
  };
  const written = (value: string, isQuoted: boolean): string => {
    const cell = withFormulaGuard(value);
    return isQuoted || cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  };
  const positions = new Map(columns.map(({ name, position }) => [name, position]));
  const added = [...values.values()].flatMap((row) => [...row.keys()]).find((name) => !positions.has(name));
  const rows = new Map(values);
  if (added !== undefined) {
    positions.set(added, width);
    rows.set(headerLine, new Map([[added, added]]));
    for (const line of lines) if (!rows.has(line)) rows.set(line, new Map([[added, ""]]));
  }
  return [...rows].flatMap(([line, row]) => {
    const cells = cellsOn(line);
    const quotesAll = cells.every(({ start }) => text[start] === '"');
    let count = cells.length;
    const byPosition = [...row].map(([name, value]) => ({ position: positions.get(name) as number, value }));
    return byPosition
      .sort((a, b) => a.position - b.position)
      .map(({ position, value }) => {
        const cell = cells[position];
        if (cell) return { start: cell.start, end: cell.end, text: written(value, text[cell.start] === '"') };
        const gap = delimiter.repeat(position + 1 - count);
        count = position + 1;
        const { next } = cells[cells.length - 1];
        return { start: next, end: next, text: gap + written(value, quotesAll) };
      });
  });
}
