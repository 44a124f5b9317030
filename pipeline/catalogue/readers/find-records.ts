import { TagloomError } from "../../errors.js";
import { type FieldRole, type InputFile, NotACatalogue, type ReadOptions } from "../input-file.js";
import { isPartOfSpecification } from "../lookalikes.js";
import { quoted, wrapperKeys } from "../rows/choose-fields.js";
import { rolesAmong } from "../rows/field-names.js";
import { type Fields, isBlank, isFields, type KeyPath, listOf, valueAt, valuesAt } from "../values.js";
import {
  apisKey,
  groupedLists,
  keysAmong,
  memberKeys,
  type RecordList,
  recordsKey,
  searchDepth,
  statedCategory,
} from "./groups.js";

interface ScoredPath {
  path: KeyPath;
  /** How much its records look like APIs: one point each for a name, a description and tags. */
  score: number;
}

/** The lists that hold a file's records; undefined when the value is itself one record. */
export function findRecords(root: unknown, isOneOfMany: boolean, file: InputFile): RecordList[] | undefined {
  if (file.options.recordsAt !== undefined) return listsAt(root, file.options.recordsAt, file);
  if (Array.isArray(root)) return [{ path: [], groups: [] }];
  if (!isFields(root)) return undefined;
  if (isOneOfMany && Object.values(root).some((each) => typeof each === "string")) return undefined;

  // A catalogue may have a title and description of its own, and one API may list its endpoints or tutorials.
  const own = ownRoles(root, file.options);
  const found = collectionsIn(root, [], file).filter((each) => own.length < 2 || plainlyHoldsApis(each, own, file));
  if (found.length === 0) return undefined;
  const best = found.reduce((most, { score }) => Math.max(most, score), 0);
  const pathsFrom = (least: number): KeyPath[] => found.flatMap(({ path, score }) => (score >= least ? [path] : []));
  const winners = pathsFrom(best);
  const isDoubtful = file.isDiscovered && best < 2;
  const grouped = !isDoubtful && groupedLists(root, pathsFrom(1), winners);
  if (grouped) return grouped;
  const [path, rival] = winners.length > 1 ? winners.filter((each) => apisKey.test(`${each.at(-1)}`)) : winners;
  if (path && !rival) return [{ path, groups: listOf(statedCategory(root)) as string[] }];
  const cause = `records could be under ${quoted(winners.map((each) => each.join(".")))}. Choose with --records-at.`;
  throw isDoubtful ? new NotACatalogue(file, cause) : new TagloomError("input", `${file.name}: ${cause}`);
}

function listsAt(root: unknown, recordsAt: string, file: InputFile): RecordList[] | undefined {
  const path = valueAt(root, recordsAt) === undefined ? recordsAt.split(".").filter(Boolean) : [recordsAt];
  const value = valueAt(root, ...path);
  if (Array.isArray(value)) return [{ path, groups: [] }];
  if (!isFields(value)) throw new NotACatalogue(file, `--records-at: there are no records under "${recordsAt}".`);
  if (path.length === 0 && ownRoles(value, file.options).length > 0) return undefined;
  if (!Object.values(value).every(Array.isArray)) return [{ path, groups: [] }];
  return Object.keys(value).map((key) => ({ path: [...path, key], groups: [key] }));
}

const describingRoles = (keys: string[], options: ReadOptions): FieldRole[] =>
  rolesAmong(keys, options).filter((role) => role !== "id" && role !== "url");

const withWrapped = (record: Fields): Fields[] => [record, ...wrapperKeys.map((key) => record[key]).filter(isFields)];

/** Whether a list has APIs or groups of them, whatever its key: a group may be called "Content" or "Topics". */
function listsApis(list: unknown, options: ReadOptions): boolean {
  const items = valuesAt(list);
  const roles = rolesAmong(keysAmong(items), options);
  return (
    (roles.includes("description") && roles.includes("url")) ||
    items.some((item) => memberKeys(item, options).length > 0)
  );
}

/** Which of a name, a description and tags a mapping has, itself or in a wrapper. */
function ownRoles(value: Fields, options: ReadOptions): FieldRole[] {
  const members = withWrapped(value).flatMap(Object.entries);
  const isOwn = ([key, held]: [string, unknown]) =>
    describingRoles([key], options).length > 0 && !listsApis(held, options);
  return describingRoles(
    members.filter(isOwn).map(([key]) => key),
    options,
  );
}

function plainlyHoldsApis({ path, score }: ScoredPath, own: FieldRole[], file: InputFile): boolean {
  const isUnder = (pattern: RegExp): boolean => path.some((key) => pattern.test(`${key}`));
  if (isUnder(apisKey)) return score > 0;
  if (recordsKey.test(`${path.at(-1)}`)) return score >= own.length;
  return (
    !file.isDiscovered && score > own.length && !isUnder(/^(?:endpoints|operations|methods|resources|tutorials)$/i)
  );
}

function collectionsIn(value: unknown, path: KeyPath, file: InputFile): ScoredPath[] {
  if (typeof value !== "object" || value === null || path.length > searchDepth) return [];
  const { options } = file;
  const items = Object.values(value).filter((item) => !isBlank(item));
  const records = items.filter(isFields);
  if (file.isDiscovered && records.length > 0 && records.every(isPartOfSpecification)) return [];
  const scoreWith = (...implied: string[]): number =>
    describingRoles([...implied, ...keysAmong(records.flatMap(withWrapped))], options).length;
  const holdsGroups = records.some((item) => memberKeys(item, options).length > 0);
  const isTagField = rolesAmong([`${path.at(-1) ?? ""}`], options).includes("tags");
  if (Array.isArray(value)) {
    if (records.length === 0 || (isTagField && !listsApis(value, options))) return [];
    return [{ path, score: holdsGroups ? 3 : scoreWith() }];
  }
  const isMapOfRecords = items.length > 0 && records.length === items.length;
  const hasMembers = (item: Fields): boolean => Object.keys(item).some((key) => recordsKey.test(key));
  if (holdsGroups && isMapOfRecords && records.length > 1 && records.every(hasMembers)) return [{ path, score: 3 }];
  const deeper = Object.entries(value).flatMap(([key, child]) => collectionsIn(child, [...path, key], file));
  if (isTagField) return deeper.filter(({ score }) => score >= 2);
  const score = isMapOfRecords ? scoreWith("name") : 0;
  return score >= 2 && deeper.every((other) => other.score < score) ? [{ path, score }] : deeper;
}
