import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { type FieldRole, type InputFile, NotACatalogue, type ReadOptions } from "../input-file.js";
import { isPartOfSpecification } from "../lookalikes.js";
import { quoted, wrapperKeys } from "../rows/choose-fields.js";
import { rankOfName, rolesAmong } from "../rows/field-names.js";
import { type Fields, isBlank, isFields, type KeyPath, labelOf, textOf, valueAt, valuesAt } from "../values.js";

/** A list or map of records, and the names of the groups that it lies in. */
export interface RecordList {
  path: KeyPath;
  groups: string[];
}

interface ScoredPath {
  path: KeyPath;
  score: number;
}

const searchDepth = 4;
const apisKey = /^(?:web|public)?[_-]?apis(?:[_-]?list)?$/i;
/** Keys that say "the records", and nothing about their subject. */
const recordsKey =
  /^(?:apis|services|datasets?|entries|records|items|results?|data|children|members|(?:sub_?)?(?:categories|groups|sections))$/i;

/** The lists that hold a file's records; undefined when the value is itself one record. */
export function findRecords(root: unknown, isOneOfMany: boolean, file: InputFile): RecordList[] | undefined {
  const { options } = file;
  const { recordsAt } = options;
  const start =
    recordsAt === undefined
      ? []
      : valueAt(root, recordsAt) === undefined
        ? recordsAt.split(".").filter(Boolean)
        : [recordsAt];
  const value = valueAt(root, ...start);
  if (recordsAt !== undefined) {
    if (typeof value !== "object" || value === null)
      throw new NotACatalogue(file, `--records-at: there are no records under "${recordsAt}".`);
    if (start.length === 0 && isFields(value) && ownRoles(value, options).length > 0) return undefined;
    const lists = isFields(value) && valuesAt(value).every(Array.isArray) ? Object.keys(value) : undefined;
    return lists?.map((key) => ({ path: [...start, key], groups: [key] })) ?? [{ path: start, groups: [] }];
  }
  if (Array.isArray(root)) return [{ path: [], groups: [] }];
  if (!isFields(root)) return undefined;
  if (isOneOfMany && Object.values(root).some((each) => typeof each === "string")) return undefined;

  // A catalogue may have a title and description of its own, and one API may list its endpoints or tutorials.
  const own = ownRoles(root, options);
  const isRecord = own.length >= 2;
  const found = collectionsIn(root, [], file).filter((each) => !isRecord || plainlyHoldsApis(each, own));
  const best = found.reduce((most, { score }) => Math.max(most, score), 0);
  const winners = found.filter(({ score }) => score === best);
  if (winners.length === 0) return undefined;
  const named = winners.filter(({ path }) => apisKey.test(`${path.at(-1)}`));
  const groups = asGroups(found.filter(({ score }) => score > 0));
  if (groups) return groups;
  if (winners.length === 1 || named.length === 1) return [{ path: (named[0] ?? winners[0]).path, groups: [] }];
  const cause = `records could be under ${quoted(winners.map(({ path }) => path.join(".")))}. Choose with --records-at.`;
  throw file.isDiscovered && best < 2
    ? new NotACatalogue(file, cause)
    : new TagloomError("input", `${file.name}: ${cause}`);

  /** Lists of like records, told apart by keys such as "Weather" and "Travel". */
  function asGroups(lists: ScoredPath[]): RecordList[] | undefined {
    if (lists.length < 2 || (best < 2 && file.isDiscovered)) return undefined;
    const keysOf = ({ path }: ScoredPath) =>
      unique(
        valuesAt(root, ...path)
          .filter(isFields)
          .flatMap(Object.keys),
      );
    const usual = new Set(keysOf(winners[0]));
    const alike = lists.filter((list) => {
      const keys = keysOf(list);
      return keys.filter((key) => usual.has(key)).length * 2 >= Math.min(keys.length, usual.size) + 1;
    });
    const shared = new Set(winners[0].path.filter((key) => alike.every(({ path }) => path.includes(key))));
    const result = alike.map(({ path }) => ({ path, groups: path.filter((key) => !shared.has(key)).map(String) }));
    // A subject may be called "Data" or "Services"; in lower case and among few, such a key names the records.
    const namesRecords = (key: string): boolean =>
      recordsKey.test(key) && key === key.toLowerCase() && alike.length < 4;
    const isWhole = alike.length > 1 && winners.every((winner) => alike.includes(winner));
    return isWhole && result.every(({ groups }) => groups.length > 0 && !groups.some(namesRecords))
      ? result
      : undefined;
  }
}

/** Which of a name, a description and tags a mapping has, itself or in a wrapper. */
function ownRoles(value: Fields, options: ReadOptions): FieldRole[] {
  const parts = [value, ...wrapperKeys.map((key) => value[key]).filter(isFields)];
  const isOwn = ([key, held]: [string, unknown]): boolean =>
    rankOfName(key, "tags") === undefined || !valuesAt(held).some((item) => memberKeys(item, options).length > 0);
  return describingRoles(
    parts.flatMap((part) =>
      Object.entries(part)
        .filter(isOwn)
        .map(([key]) => key),
    ),
    options,
  );
}

const describingRoles = (keys: string[], options: ReadOptions): FieldRole[] =>
  rolesAmong(keys, options).filter((role) => role !== "id" && role !== "url");

function plainlyHoldsApis({ path, score }: ScoredPath, own: FieldRole[]): boolean {
  const isUnder = (pattern: RegExp): boolean => path.some((key) => pattern.test(`${key}`));
  if (isUnder(apisKey)) return score > 0;
  if (own.length === 3) return score === 3 && recordsKey.test(`${path.at(-1)}`);
  return score > own.length
    ? !isUnder(/^(?:endpoints|operations|methods|resources|tutorials)$/i)
    : score >= 2 && isUnder(recordsKey);
}

/** The keys under which a group, such as `{ name: "Weather", apis: […] }`, holds its members. */
export function memberKeys(item: unknown, options: ReadOptions, depth = 0): string[] {
  if (!isFields(item) || depth > searchDepth) return [];
  return Object.keys(item).filter((key) => {
    if (typeof item[key] !== "object" || !(recordsKey.test(key) || apisKey.test(key))) return false;
    const members = valuesAt(item, key).filter(isFields);
    if (members.length === 0 || members.length < valuesAt(item, key).length) return false;
    if (members.some((member) => memberKeys(member, options, depth + 1).length > 0)) return true;
    const roles = rolesAmong(unique(members.flatMap(Object.keys)), options);
    const areNamed = roles.includes("name") || !Array.isArray(item[key]);
    if (apisKey.test(key)) return areNamed || roles.includes("description");
    const isApiItself = Object.keys(item).some(
      (other) =>
        rankOfName(other, "url") !== undefined ||
        (other !== key &&
          Array.isArray(item[other]) &&
          rankOfName(other, "tags") !== undefined &&
          !recordsKey.test(other)),
    );
    return (
      areNamed &&
      !isApiItself &&
      rankOfName(key, "tags") === undefined &&
      (roles.includes("description") || roles.includes("url"))
    );
  });
}

export function nameOfGroup(group: Fields): string | undefined {
  const key = Object.keys(group).find(
    (each) => textOf(group[each]) && (rankOfName(each, "tags") !== undefined || /^(?:group|section)$/i.test(each)),
  );
  return labelOf(group) ?? (key && textOf(group[key]));
}

function collectionsIn(value: unknown, path: KeyPath, file: InputFile): ScoredPath[] {
  if (typeof value !== "object" || value === null || path.length > searchDepth) return [];
  const { options } = file;
  const items = Object.values(value).filter((item) => !isBlank(item));
  const records = items.filter(isFields);
  if (file.isDiscovered && records.length > 0 && records.every(isPartOfSpecification)) return [];
  const holdsGroups = records.some((item) => memberKeys(item, options).length > 0);
  const isTagField = rolesAmong([`${path.at(-1) ?? ""}`], options).includes("tags");
  if (Array.isArray(value)) {
    if (records.length === 0 || (isTagField && !holdsGroups)) return [];
    return [{ path, score: holdsGroups ? 3 : recordScore(records, options) }];
  }
  if (
    holdsGroups &&
    records.length > 1 &&
    records.length === items.length &&
    records.every((item) => Object.keys(item).some((key) => recordsKey.test(key)))
  )
    return [{ path, score: 3 }];
  const deeper = Object.entries(value).flatMap(([key, child]) => collectionsIn(child, [...path, key], file));
  if (isTagField) return deeper.filter(({ score }) => score >= 2);
  const score = items.length > 0 && records.length === items.length ? recordScore(records, options, ["name"]) : 0;
  return score >= 2 && deeper.every((other) => other.score < score) ? [{ path, score }] : deeper;
}

/** How much these objects look like APIs: one point each for a name, a description and tags. */
function recordScore(records: Fields[], options: ReadOptions, implied: string[] = []): number {
  const parts = records.flatMap((record) => [record, ...wrapperKeys.map((key) => record[key])]);
  return describingRoles(unique([...implied, ...parts.filter(isFields).flatMap(Object.keys)]), options).length;
}
