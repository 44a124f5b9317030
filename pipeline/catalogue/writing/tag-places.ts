import { labelOfTag } from "../clean-records.js";
import type { InputFile } from "../input-file.js";
import type { Entry } from "../reader.js";
import type { TagField } from "../record.js";
import { tagSlots } from "../rows/tag-values.js";
import { spanAt } from "../syntax/tree.js";
import { type Fields, valueAt } from "../values.js";
import { tagFieldsOfRow } from "./tag-edits.js";

/** The value that a record was read from, and its fields that hold tags; undefined if they cannot be written. */
export function tagSourceOf({ origin, record, dialect }: Entry): { value: Fields; fields: TagField[] } | undefined {
  if (!origin) return undefined;
  const value = ("tree" in origin ? valueAt(origin.tree.value, ...origin.path) : record.original) as Fields;
  const fields = record.layout ? tagFieldsOfRow(value, record.layout) : dialect?.tagFields?.(value);
  return fields && { value, fields };
}

/** Gives the line of each of a record's tags or, failing that, of the record. RDF has no lines, and a sheet has rows. */
export function tagLines(file: InputFile, entry: Entry): (tag?: string) => number | undefined {
  const { origin } = entry;
  const source = tagSourceOf(entry);
  const slots = source?.fields.flatMap((field) => tagSlots(source.value, field)) ?? [];
  const paths = new Map(slots.reverse().map(({ typed, path }) => [labelOfTag(typed), path]));
  return (tag = "") => {
    const path = paths.get(tag);
    if (path && origin && "tree" in origin) return file.lineAt(spanAt(origin.tree, [...origin.path, ...path]).start);
    return Number(/^(?:line|row) (\d+)/.exec(entry.place())?.[1]) || undefined;
  };
}
