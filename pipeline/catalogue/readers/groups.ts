import { unique } from "../../collections.js";
import type { ReadOptions } from "../input-file.js";
import { rankOfName, rolesAmong } from "../rows/field-names.js";
import { type Fields, isFields, type KeyPath, labelOf, textOf, valuesAt } from "../values.js";

/** A list or map of records, and the names of the groups that it lies in. */
export interface RecordList {
  path: KeyPath;
  groups: string[];
}

export const searchDepth = 4;
export const apisKey = /^(?:web|public)?[_-]?apis(?:[_-]?list)?$/i;
/** Keys that say "the records", and nothing about their subject. */
export const recordsKey =
  /^(?:apis|services|datasets?|entries|records|items|results?|data|children|members|(?:sub_?)?(?:categories|groups|sections))$/i;

const namesTags = (key: string): boolean => rankOfName(key, "tags") !== undefined;

export const keysAmong = (items: unknown[]): string[] => unique(items.filter(isFields).flatMap(Object.keys));

/** The keys under which a group, such as `{ name: "Weather", apis: […] }`, holds its members. */
export function memberKeys(item: unknown, options: ReadOptions, depth = 0): string[] {
  if (!isFields(item) || depth > searchDepth) return [];
  const marksAnApi = (key: string): boolean =>
    rankOfName(key, "url") !== undefined || (Array.isArray(item[key]) && namesTags(key) && !recordsKey.test(key));
  return Object.keys(item).filter((key) => {
    if (typeof item[key] !== "object" || !(recordsKey.test(key) || apisKey.test(key))) return false;
    const members = valuesAt(item, key);
    if (members.length === 0 || !members.every(isFields)) return false;
    if (members.some((member) => memberKeys(member, options, depth + 1).length > 0)) return true;
    const roles = rolesAmong(keysAmong(members), options);
    const areNamed = roles.includes("name") || !Array.isArray(item[key]);
    if (apisKey.test(key)) return areNamed || roles.includes("description");
    // Under a vaguer key they may be one API's own services, or its categories.
    if (namesTags(key) || Object.keys(item).some(marksAnApi)) return false;
    return areNamed && (roles.includes("description") || roles.includes("url"));
  });
}

/** What a mapping says in so many words that its members' category is. */
export function statedCategory(group: Fields): string | undefined {
  const keys = Object.keys(group).filter((key) => /^(?:category|group|section|topic|tag)$/i.test(key));
  return keys.map((key) => textOf(group[key])).find(Boolean);
}

export const nameOfGroup = (group: Fields): string | undefined => labelOf(group) ?? statedCategory(group);

/** Those of `paths` with records like the `best` ones, if keys such as "Weather" and "Travel" tell them apart. */
export function groupedLists(root: Fields, paths: KeyPath[], best: KeyPath[]): RecordList[] | undefined {
  const usual = new Set(keysAmong(valuesAt(root, ...best[0])));
  const alike = new Set(
    paths.filter((path) => {
      const keys = keysAmong(valuesAt(root, ...path));
      return keys.filter((key) => usual.has(key)).length * 2 > Math.min(keys.length, usual.size);
    }),
  );
  if (alike.size < 2 || !best.every((path) => alike.has(path))) return undefined;
  const shared = best[0].filter((key) => [...alike].every((path) => path.includes(key)));
  const lists = [...alike].map((path) => ({ path, groups: path.filter((key) => !shared.includes(key)).map(String) }));
  // A subject may be called "Data" or "Services"; in lower case and among few, such a key names the records.
  const namesRecords = (key: string): boolean => recordsKey.test(key) && key === key.toLowerCase() && alike.size < 4;
  return lists.every(({ groups }) => groups.length > 0 && !groups.some(namesRecords)) ? lists : undefined;
}
