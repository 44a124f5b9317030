import { plainLabel } from "../plain-text.js";
import type { TagField } from "../record.js";
import { firstText, isBlank, isFields, type KeyPath, labelOf, textOf, valueAt } from "../values.js";
import { splitTags } from "./split-tags.js";

export class WrongShape extends Error {}

/** A tag as typed, and the path of the text that holds it, alone or among others. */
export interface TagSlot {
  typed: string;
  path: KeyPath;
}

/** The text of a value that may be wrapped, as in `{ "$oid": "…" }`, or be given in several languages. */
export function wrappedText(value: unknown): string | undefined {
  const label = labelOf(value);
  if (label !== undefined || !isFields(value)) return label;
  const keys = Object.keys(value);
  const isWrapper = keys.length === 1 && /^(?:[$@](?!ref$)\w+|rendered)$/.test(keys[0]);
  if (!isWrapper && !keys.every((key) => /^[a-z]{2}(?:[-_]\w+)?$/.test(key))) return undefined;
  return firstText(value, ...keys.filter((key) => key.startsWith("en")), ...keys);
}

const relationKeys = ["nodes", "edges", "items", "results", "data", "node", "attributes", "fields", "topic", "tag"];

/** Leads through what GraphQL, JSON:API and the like wrap a related list or object in, beside counts and cursors. */
function throughRelation(root: unknown, path: KeyPath): KeyPath {
  let [inner, found] = [valueAt(root, ...path), path];
  for (const key of isFields(inner) ? relationKeys : []) {
    const held = valueAt(inner, key);
    if (typeof held === "object" && labelOf(inner) === undefined) [inner, found] = [held, [...found, key]];
  }
  return found;
}

/** Entities are decoded before a cell is split, since "&amp;" ends in a semicolon. */
export function tagCell(value: unknown): string | undefined {
  return typeof value === "string"
    ? textOf(value.replace(/&(?:amp;){0,8}#?\w+;/g, (entity) => plainLabel(entity) || " ").replace(/<br ?\/?>/gi, "\n"))
    : undefined;
}

/** The lists and cells of a field. A map with no label of its own groups tags, by language or by facet. */
export function tagHolders(root: unknown, field: TagField): TagField[] {
  const path = throughRelation(root, field.path);
  const value = valueAt(root, ...path);
  const isGrouping = Array.isArray(value) ? value.some(Array.isArray) : isFields(value) && labelOf(value) === undefined;
  const keys = isGrouping ? Object.keys(value as object) : [];
  return keys.length > 0
    ? keys.map((key) => ({ ...field, path: [...path, key], separators: [] }))
    : [{ ...field, path }];
}

/** The tag that one item stands for, if any. */
export function slotOfItem(root: unknown, itemPath: KeyPath): TagSlot | undefined {
  const path = throughRelation(root, itemPath);
  const item = valueAt(root, ...path);
  const typed = wrappedText(item);
  if (typed === undefined || !isFields(item)) return typed === undefined ? undefined : { typed, path };
  const keys = ["name", ...Object.keys(item)];
  return { typed, path: [...path, keys.find((key) => textOf(item[key]) === typed) as string] };
}

/** With `isStrict`, a value that is no tag throws. */
export function tagSlots(root: unknown, field: TagField, isStrict = false): TagSlot[] {
  const held = valueAt(root, ...field.path);
  // Nearly every list is one of plain words.
  if (Array.isArray(held) && held.every((item) => typeof item === "string" && item.trim())) {
    return held.map((item, index) => ({ typed: item.trim(), path: [...field.path, index] }));
  }
  return tagHolders(root, field).flatMap(({ path, separators }) => {
    const value = valueAt(root, ...path);
    const cell = tagCell(value);
    if (cell !== undefined) return splitTags(cell, separators).map((typed) => ({ typed, path }));
    return (Array.isArray(value) ? value.map((_item, index) => [...path, index]) : [path]).flatMap((itemPath) => {
      const slot = typeof value === "boolean" ? undefined : slotOfItem(root, itemPath);
      if (slot || !isStrict || isBlank(valueAt(root, ...throughRelation(root, itemPath)))) return slot ?? [];
      throw new WrongShape(`"${field.path.join(".")}" should be text or a list of tags`);
    });
  });
}
