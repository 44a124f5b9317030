import { labelOfTag } from "../clean-records.js";
import type { TagField } from "../record.js";
import { isPrintedList } from "../rows/printed-list.js";
import { hashtag, splitTags } from "../rows/split-tags.js";
import { slotOfItem, tagCell, tagHolders, tagSlots } from "../rows/tag-values.js";
import { type Fields, isFields, type KeyPath, listOf, valueAt } from "../values.js";

/** What should become of one API's tags. */
export interface Retagging {
  /** What a tag becomes; undefined takes it off. */
  cleaned(tag: string): string | undefined;
  added: string[];
}

/** A new value for a path, or the items to take from a list and to put at its end. */
export type ValueEdit = { path: KeyPath; value: unknown } | { path: KeyPath; remove: number[]; append: unknown[] };

/** The least change to a record that cleans each tag where it stands, and adds new ones to the field that best takes them. */
export function tagEdits(root: unknown, fields: TagField[], { cleaned, added }: Retagging): ValueEdit[] {
  const holders = fields.flatMap((field) => tagHolders(root, field));
  const open = holders.filter(({ isReference }) => !isReference);
  const isList = ({ path, separators }: TagField): boolean => {
    const value = valueAt(root, ...path);
    return Array.isArray(value) || (typeof value === "string" && separators.length > 0);
  };
  const home = open.find(isList) ?? open.find((holder) => tagSlots(root, holder).length === 0) ?? open.at(-1);
  const newText = (typed: string): string | undefined => {
    const tag = labelOfTag(typed);
    const text = cleaned(tag);
    // An IRI names its concept better than any label does.
    return text === tag || (text !== undefined && /^https?:\/\//.test(typed)) ? typed : text;
  };
  return holders.flatMap((holder) => holderEdits(root, holder, newText, holder === home ? added : []));
}

function holderEdits(
  root: unknown,
  holder: TagField,
  newText: (typed: string) => string | undefined,
  added: string[],
): ValueEdit[] {
  const { path, separators, itemKey } = holder;
  const value = valueAt(root, ...path);
  const slots = Array.isArray(value)
    ? value.map((_item, index) => slotOfItem(root, [...path, index]))
    : tagSlots(root, holder);
  // Of two that become one, that which needs no change stays.
  const seen = new Set(slots.flatMap((slot) => (slot && newText(slot.typed) === slot.typed ? slot.typed : [])));
  const texts = slots.map((slot) => {
    const text = slot && newText(slot.typed);
    if (text === undefined || text === slot?.typed) return text;
    return seen.has(text) ? undefined : seen.add(text) && text;
  });
  const remove = slots.flatMap((slot, index) => (slot && texts[index] === undefined ? index : []));
  const renames = slots.flatMap((slot, index) =>
    slot && texts[index] && texts[index] !== slot.typed ? { path: slot.path, value: texts[index] } : [],
  );
  if (remove.length + renames.length + added.length === 0) return [];

  if (typeof value === "string" || (value === undefined && separators.length > 0)) {
    return [{ path, value: rewrittenCell(value ?? "", [...texts, ...added], holder) }];
  }
  const model = slots.find(Boolean)?.path.slice(path.length + (Array.isArray(value) ? 1 : 0)) ?? listOf(itemKey);
  const itemOf = (tag: string): unknown => model.reduceRight((inner, key) => ({ [`${key}`]: inner }), tag);
  if (Array.isArray(value))
    return [...renames, ...(remove.length + added.length ? [{ path, remove, append: added.map(itemOf) }] : [])];
  return remove.length + added.length === 0
    ? renames
    : [{ path, value: [...texts, ...added].flatMap((tag) => (tag ? [itemOf(tag)] : [])) }];
}

/** `texts` has what each of the cell's tags becomes, then the new ones. What stands between the tags stays. */
function rewrittenCell(cell: string, texts: (string | undefined)[], { separators, isSpaced }: TagField): string {
  const tags = texts.filter((text) => text !== undefined);
  const marks = separators.length > 0 ? separators : [",", ";", "|"];
  const [mark] = marks;
  const joiner = isSpaced || separators.length === 0 ? `${mark} ` : mark;
  const gaps: string[] = [];
  let end = 0;
  for (const typed of splitTags(tagCell(cell) ?? "", separators)) {
    const start = cell.indexOf(typed, end);
    gaps.push(cell.slice(end, start));
    end = start + typed.length;
  }
  const quote = /["']$/.exec(gaps[0] ?? "")?.[0];
  const gapBefore = (index: number): string => gaps[index] ?? gaps[1] ?? (quote ? `${quote}, ${quote}` : joiner);
  const first = texts.findIndex((text) => text !== undefined);
  const pieces = texts.map((text, index) => (text === undefined ? "" : (index > first ? gapBefore(index) : "") + text));
  const inPlace = gaps.length > 0 && tags.length > 0 ? [gaps[0] + pieces.join("") + cell.slice(end)] : [];
  const afresh = isPrintedList(cell)
    ? []
    : [mark === hashtag ? tags.map((tag) => `#${tag}`).join(" ") : tags.join(joiner)];
  const readsBack = (text: string): boolean => splitTags(tagCell(text) ?? "", marks).join("\0") === tags.join("\0");
  // A list in JSON is the one form in which a tag with a separator in it is read back whole.
  return [...inPlace, ...afresh].find(readsBack) ?? JSON.stringify(tags);
}

/** A copy of the value with the edits made. Renames come before the removal that would shift them. */
export function edited<Value>(root: Value, edits: ValueEdit[]): Value {
  const withValue = (holder: unknown, [key, ...rest]: KeyPath, value: unknown): unknown => {
    if (key === undefined) return value;
    const inner = withValue(valueAt(holder, key), rest, value);
    return Array.isArray(holder)
      ? holder.with(Number(key), inner)
      : { ...(isFields(holder) ? holder : {}), [key]: inner };
  };
  const isListEdit = (edit: ValueEdit): number => Number("remove" in edit);
  const ordered = edits.toSorted(
    (first, second) => isListEdit(first) - isListEdit(second) || second.path.length - first.path.length,
  );
  return ordered.reduce((result, edit) => {
    if ("value" in edit) return withValue(result, edit.path, edit.value);
    const kept = listOf(valueAt(result, ...edit.path)).filter((_item, index) => !edit.remove.includes(index));
    return withValue(result, edit.path, [...kept, ...edit.append]);
  }, root as unknown) as Value;
}

/** The fields that hold a row's tags or, if it has none, a new one. */
export function tagFieldsOfRow(
  row: Fields,
  { columns, tagFields }: { columns?: string[]; tagFields: TagField[] },
): TagField[] {
  if (tagFields.length > 0) return tagFields;
  return [{ path: ["tags" in row ? "tagloom tags" : "tags"], separators: columns ? [","] : [], isSpaced: true }];
}
