import { TagloomError } from "../../errors.js";
import { type InputFile, NotACatalogue, type ReadOptions } from "../input-file.js";
import type { FileReading } from "../reader.js";
import { quoted, wrapperKeys } from "../rows/choose-fields.js";
import { rolesAmong } from "../rows/field-names.js";
import { type RawRow, readRows } from "../rows/read-rows.js";
import { type ParsedTree, spanAt } from "../syntax/tree.js";
import { type Fields, isBlank, isFields, type KeyPath, valueAt } from "../values.js";
import { rowsOfPrintedTable } from "./printed-tables.js";

const searchDepth = 4;

/** Plain JSON or YAML records: one, a list or a map of them, at the top or under a key. */
export function readRecords(trees: ParsedTree[], format: string, file: InputFile): FileReading {
  const rows: RawRow[] = [];
  const strays: (() => string)[] = [];
  const keys = new Set<string>();
  for (const tree of trees) {
    const root = tree.value;
    const isWhole = trees.length === 1 && file.options.recordsAt === undefined;
    const table = isWhole ? rowsOfPrintedTable(root, file.options) : undefined;
    if (table) {
      const tableRows = table.map((fields, index) => ({ fields, place: () => `record ${index + 1}` }));
      return { format: `a table in ${format}`, ...readRows(tableRows, file) };
    }
    const path = findRecords(root, trees.length > 1, file);
    if (path?.length) keys.add(path.join("."));
    const collection = path ? valueAt(root, ...path) : [root];
    const isList = Array.isArray(collection);
    for (const [key, item] of Object.entries(collection as Fields)) {
      const place = (): string => file.placeAt(spanAt(tree, path ? [...path, key] : []).start);
      if (!isFields(item)) strays.push(place);
      else if (isList) rows.push({ fields: item, place });
      else {
        const hasId = rolesAmong(Object.keys(item), file.options).includes("id");
        rows.push({ fields: hasId ? item : { id: key, ...item }, place, fallbackName: key });
      }
    }
  }
  if (rows.length === 0) throw new NotACatalogue(file, "holds no records.");
  const reading = readRows(rows, file);
  for (const place of strays) file.reject(place(), "expected a record with named fields");
  return { format: keys.size > 0 ? `${format} under ${quoted([...keys])}` : format, ...reading };
}

/** The path to the list or map of records; undefined when the value is itself one record. */
function findRecords(root: unknown, isOneOfMany: boolean, file: InputFile): KeyPath | undefined {
  const { recordsAt } = file.options;
  if (recordsAt !== undefined) {
    const path = valueAt(root, recordsAt) === undefined ? recordsAt.split(".").filter(Boolean) : [recordsAt];
    const found = valueAt(root, ...path);
    if (typeof found === "object" && found !== null) return path;
    throw new NotACatalogue(file, `--records-at: there are no records under "${recordsAt}".`);
  }
  if (Array.isArray(root)) return [];
  if (!isFields(root)) return undefined;
  if (isOneOfMany && Object.values(root).some((value) => typeof value === "string")) return undefined;

  const candidates = collectionsIn(root, [], file.options);
  const best = Math.max(0, ...candidates.map(({ score }) => score));
  const winners = candidates.filter(({ score }) => score === best).map(({ path }) => path);
  const namesRecords = (path: KeyPath): boolean =>
    /apis|services|entries|records|items|results?|data/i.test(path.join());
  // A catalogue may have a title and description of its own, and one API may list its endpoints.
  const ownScore = recordScore([root], file.options);
  if (ownScore >= 2 && !winners.some(namesRecords) && best <= ownScore) return undefined;
  if (winners.length <= 1) return winners[0];
  const names = quoted(winners.map((path) => path.join(".")));
  throw new TagloomError("input", `${file.name}: records could be under ${names}. Choose with --records-at.`);
}

function collectionsIn(value: unknown, path: KeyPath, options: ReadOptions): { path: KeyPath; score: number }[] {
  if (typeof value !== "object" || value === null || path.length > searchDepth) return [];
  const items = Object.values(value).filter((item) => !isBlank(item));
  if (Array.isArray(value)) {
    const records = items.filter(isFields);
    return records.length > 0 ? [{ path, score: recordScore(records, options) }] : [];
  }
  const deeper = Object.entries(value)
    .filter(([key]) => !rolesAmong([key], options).includes("tags"))
    .flatMap(([key, child]) => collectionsIn(child, [...path, key], options));
  const score = items.length > 0 && items.every(isFields) ? recordScore(items, options, ["name"]) : 0;
  return score >= 2 && deeper.every((other) => other.score < score) ? [{ path, score }] : deeper;
}

/** How much these objects look like APIs: one point each for a name, a description and tags. */
function recordScore(records: Fields[], options: ReadOptions, implied: string[] = []): number {
  const parts = records.flatMap((record) => [record, ...wrapperKeys.map((key) => record[key])]);
  const keys = new Set([...implied, ...parts.filter(isFields).flatMap(Object.keys)]);
  return rolesAmong([...keys], options).filter((role) => role !== "id" && role !== "url").length;
}
