import type { ReadOptions } from "../input-file.js";
import { rolesAmong } from "../rows/field-names.js";
import { type Fields, isFields, valueAt } from "../values.js";

/** The rows of a table that JSON holds as lists of cells under a header, or column by column, as data frames are saved. */
export function rowsOfPrintedTable(root: unknown, options: ReadOptions): Fields[] | undefined {
  const isHeader = (names: unknown): names is string[] =>
    Array.isArray(names) && names.every((name) => typeof name === "string") && rolesAmong(names, options).length >= 2;
  const lists = [root, valueAt(root, "values"), [valueAt(root, "columns")].concat(valueAt(root, "data"))];
  for (const list of lists) {
    if (!Array.isArray(list) || !list.every(Array.isArray)) continue;
    const [header, ...body] = list;
    if (isHeader(header) && body.every((cells) => cells.length <= header.length))
      return body.map((cells) => Object.fromEntries(cells.map((cell, column) => [header[column], cell])));
  }
  if (!isFields(root) || !isHeader(Object.keys(root))) return undefined;
  const columns = Object.entries(root).map(([name, cells]) => ({ name, cells, keys: rowKeysOf(cells) }));
  const [{ keys }] = columns;
  if (keys.length === 0 || columns.some((column) => column.keys.join() !== keys.join())) return undefined;
  return keys.map((key) => Object.fromEntries(columns.map(({ name, cells }) => [name, valueAt(cells, key)])));
}

function rowKeysOf(cells: unknown): string[] {
  const keys = typeof cells === "object" && cells !== null ? Object.keys(cells) : [];
  const holdsRecords = keys.some((key) => isFields(valueAt(cells, key)));
  return !holdsRecords && keys.every((key) => /^\d+$/.test(key)) ? keys : [];
}
