export type KeyPath = (string | number)[];

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value at a path of keys, or undefined where the data has another shape. */
export function valueAt(root: unknown, ...path: KeyPath): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

/** A string, number or boolean as trimmed text; undefined for a blank or anything else. */
export function textOf(value: unknown): string | undefined {
  const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return (isScalar && String(value).trim()) || undefined;
}

export function textAt(root: unknown, ...path: KeyPath): string | undefined {
  return textOf(valueAt(root, ...path));
}

/** The text of the first key that has any. */
export function firstText(root: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => textAt(root, key)).find(Boolean);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** The items of a list, or the values of a map. */
export function valuesAt(root: unknown, ...path: KeyPath): unknown[] {
  const value = valueAt(root, ...path);
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

const labelKeys = "name label title display_name displayName text value tag term en slug".split(" ");
const labelKeysInAnyCase = [...labelKeys, ...labelKeys.map((key) => key[0].toUpperCase() + key.slice(1))];

/** The text of a value that may be wrapped, as in `{ name: "maps" }` or `{ en: "maps" }`. */
export function labelOf(value: unknown): string | undefined {
  return isFields(value) ? firstText(value, ...labelKeysInAnyCase) : textOf(value);
}

export function labelsAt(root: unknown, ...path: KeyPath): string[] {
  return listOf(valueAt(root, ...path)).flatMap((item) => labelOf(item) ?? []);
}

export function isBlank(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return textOf(value) === undefined;
}
