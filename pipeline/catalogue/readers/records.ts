import { type InputFile, NotACatalogue } from "../input-file.js";
import type { FileReading } from "../reader.js";
import { quoted } from "../rows/choose-fields.js";
import { rolesAmong } from "../rows/field-names.js";
import { type RawRow, readRows, withGroups } from "../rows/read-rows.js";
import { type ParsedTree, spanAt } from "../syntax/tree.js";
import { type Fields, isFields, type KeyPath, valueAt } from "../values.js";
import { findRecords } from "./find-records.js";
import { memberKeys, nameOfGroup, type RecordList } from "./groups.js";
import { rowsOfPrintedTable } from "./printed-tables.js";

/** Plain JSON or YAML records: one, a list or a map of them, or groups of them, at the top or under a key. */
export function readRecords(trees: ParsedTree[], format: string, file: InputFile): FileReading {
  const { options } = file;
  const table = trees.length === 1 && options.recordsAt === undefined && rowsOfPrintedTable(trees[0].value, options);
  if (table) {
    const tableRows = table.map((fields, index) => ({ fields, place: () => `record ${index + 1}` }));
    return { format: `a table in ${format}`, ...readRows(tableRows, file) };
  }
  const rows: RawRow[] = [];
  const strays: (() => string)[] = [];
  const keys = new Set<string>();
  let isGrouped = false;

  const addRecord = (tree: ParsedTree, path: KeyPath, groups: string[], key?: string): void => {
    const item = valueAt(tree.value, ...path);
    const place = (): string => file.placeAt(spanAt(tree, path).start);
    if (!isFields(item)) return void strays.push(place);
    const needsId = key !== undefined && !rolesAmong(Object.keys(item), options).includes("id");
    rows.push({
      fields: withGroups(needsId ? { id: key, ...item } : item, groups),
      place,
      fallbackName: key,
      origin: { tree, path },
    });
    isGrouped ||= groups.length > 0;
  };
  const addList = (tree: ParsedTree, { path, groups }: RecordList): void => {
    const list = valueAt(tree.value, ...path);
    const items = Object.entries(list as Fields).map(([key, item]) => ({
      key,
      item,
      holders: memberKeys(item, options),
    }));
    const holderKeys = [...new Set(items.flatMap(({ holders }) => holders))];
    for (const { key, item, holders } of items) {
      const ownKey = Array.isArray(list) ? undefined : key;
      const isEmptyGroup = holderKeys.some((holder) => valueAt(item, holder) !== undefined);
      if (holders.length === 0 && !isEmptyGroup) addRecord(tree, [...path, key], groups, ownKey);
      for (const holder of holders) {
        addList(tree, {
          path: [...path, key, holder],
          groups: groups.concat(nameOfGroup(item as Fields) ?? ownKey ?? []),
        });
      }
    }
  };
  for (const tree of trees) {
    const lists = findRecords(tree.value, trees.length > 1, file);
    if (!lists) addRecord(tree, [], []);
    for (const list of lists ?? []) addList(tree, list);
    if (lists?.length === 1 && lists[0].path.length > 0) keys.add(lists[0].path.join("."));
  }
  if (rows.length === 0) throw new NotACatalogue(file, "holds no records.");
  const reading = readRows(rows, file);
  for (const place of strays) file.reject(place(), "expected a record with named fields");
  const notes = isGrouped ? ["the name of an API's group is one of its categories"] : [];
  return { format: keys.size > 0 ? `${format} under ${quoted([...keys])}` : format, notes, ...reading };
}
