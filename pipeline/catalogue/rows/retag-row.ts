import { unique } from "../../collections.js";
import { plainLabel } from "../plain-text.js";
import type { RowLayout, TagField } from "../record.js";
import { type Fields, isFields, labelOf, listOf, valueAt } from "../values.js";
import { isPrintedList } from "./printed-list.js";
import { tagsIn } from "./read-rows.js";
import { hashtag } from "./split-tags.js";

export interface Retagging {
  /** All the tags that the API should have. */
  tags: string[];
  /** What a tag as typed became; undefined if it was taken off. */
  cleaned(typed: string): string | undefined;
  /** Write lists as lists, though the row had them in cells. */
  asLists: boolean;
}

/** The row with each tag cleaned where it stands, and new ones added to the field that best takes them. */
export function retagRow(original: Fields, layout: RowLayout, { tags, cleaned, asLists }: Retagging): Fields {
  const fields = layout.tagFields.length > 0 ? layout.tagFields : [{ path: [freeKey(original)], separators: [] }];
  const contents = fields.map((field) =>
    unique(tagsIn(original, field).flatMap((typed) => cleaned(plainLabel(typed)) ?? [])),
  );
  const isList = ({ path, separators }: TagField): boolean =>
    separators.length > 0 || Array.isArray(valueAt(original, ...path));
  const placed = new Set(contents.flat());
  for (const tag of tags.filter((each) => !placed.has(each))) {
    const home = [fields.findIndex(isList), contents.findIndex((held) => held.length === 0)].find(
      (index) => index >= 0,
    );
    contents[home ?? fields.length - 1].push(tag);
  }
  const isAdded = layout.tagFields.length === 0;
  return fields.reduce((row, field, index) => {
    const former = valueAt(original, ...field.path);
    if (former === undefined && !isAdded && contents[index].length === 0) return row;
    const wantsList = asLists || (typeof former !== "string" && field.separators.length === 0);
    return withValue(
      row,
      field.path,
      wantsList ? likeList(former, contents[index]) : likeCell(former, contents[index], field),
    );
  }, original);
}

function freeKey(row: Fields): string {
  return "tags" in row ? "tagloom tags" : "tags";
}

function likeCell(former: unknown, tags: string[], { separators, isSpaced }: TagField): string {
  const [mark = ","] = separators;
  const wouldBeSplit = (separators.length > 0 || tags.length > 1) && tags.some((tag) => tag.includes(mark));
  // A list in JSON is the one form in which a tag with a separator in it is read back whole.
  if (wouldBeSplit || (typeof former === "string" && isPrintedList(former))) return JSON.stringify(tags);
  if (mark === hashtag) return tags.map((tag) => `#${tag}`).join(" ");
  return tags.join(isSpaced ? `${mark} ` : mark);
}

/** Where tags were objects such as `{ id: 4, name: "maps" }`, they stay so. */
function likeList(former: unknown, tags: string[]): unknown[] {
  const objects = listOf(former).filter(isFields);
  const labelKey = Object.keys(objects[0] ?? {}).find((key) => objects[0][key] === labelOf(objects[0]));
  if (labelKey === undefined) return tags;
  return tags.map((tag) => objects.find((object) => labelOf(object) === tag) ?? { [labelKey]: tag });
}

function withValue(row: Fields, [key, ...rest]: string[], value: unknown): Fields {
  const inner = valueAt(row, key);
  return { ...row, [key]: rest.length === 0 ? value : withValue(isFields(inner) ? inner : {}, rest, value) };
}
