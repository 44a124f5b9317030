import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { FieldRole, InputFile, LazyPlace } from "../input-file.js";
import { limits } from "../limits.js";
import type { Entry, EntryOrigin, FieldReport } from "../reader.js";
import type { ApiRecord, RowLayout, TagField } from "../record.js";
import { type Fields, isBlank, labelOf, listOf, textAt, textOf, valueAt } from "../values.js";
import { chooseFields, type FieldPath, nameOfField } from "./choose-fields.js";
import { detailNames, fieldKey, roles } from "./field-names.js";
import { findSeparators } from "./split-tags.js";
import { tagCell, tagSlots, WrongShape, wrappedText } from "./tag-values.js";

export interface RawRow {
  fields: Fields;
  place: LazyPlace;
  /** What stands in for a missing name, such as the key that a record is filed under. */
  fallbackName?: string;
  origin?: EntryOrigin;
}

/** A row that also says which groups it stood in, so that they are read, and exported, like any other tags. */
export function withGroups(fields: Fields, groups: string[]): Fields {
  if (groups.length === 0) return fields;
  return { ...fields, ["categories" in fields ? "other categories" : "categories"]: groups };
}

/** Turns rows with any field names into records. Every table and plain record format ends here. */
export function readRows(
  rows: RawRow[],
  file: InputFile,
  header?: string[],
): { entries: Entry[]; fields: FieldReport } {
  const columns = header ?? unique(rows.flatMap((row) => Object.keys(row.fields)));
  if (columns.length > limits.columns) {
    throw new TagloomError("limit", `${file.name}: has ${columns.length} fields; the limit is ${limits.columns}.`);
  }
  const allFields = rows.map((row) => row.fields);
  const { taken, passedOver } = chooseFields(allFields, columns, file);
  const tagFields = taken.tags.map((path): TagField => {
    const cells = allFields.flatMap((fields) => tagCell(valueAt(fields, ...path)) ?? []);
    const separators = findSeparators(cells, !/s$|list|string/i.test(nameOfField(path)), file);
    return { path, separators, isSpaced: cells.some((cell) => cell.includes(`${separators[0]} `)) || undefined };
  });
  const firstTaken = roles.flatMap((role) =>
    role !== "tags" && taken[role][0] ? [[role, nameOfField(taken[role][0])]] : [],
  );
  const layout: RowLayout = { columns: header, roles: Object.fromEntries(firstTaken), tagFields };

  // A data frame with one id missing writes all the others as 12.0.
  const hasFloatIds = allFields.every((fields) => /^(?:\d+\.0)?$/.test(textAt(fields, ...(taken.id[0] ?? [])) ?? ""));

  const slug = passedOver.name?.find((name) => name === "name");
  const details = detailColumns(columns, Object.values(taken).flat().map(nameOfField));
  const entries: Entry[] = [];
  for (const { fields, place, fallbackName, origin } of rows) {
    try {
      const id = textField(fields, taken.id);
      const record = {
        id: hasFloatIds ? id?.replace(/\.0$/, "") : id,
        name: textField(fields, taken.name) ?? (slug && textAt(fields, slug)) ?? fallbackName,
        description: textField(fields, taken.description, "\n") ?? "",
        tags: tagFields.flatMap((field) => tagSlots(fields, field, true).map(({ typed }) => typed)),
        url: firstUrl(fields, taken.url),
        ...detailsIn(fields, details),
        original: fields,
        layout,
      };
      entries.push({ record, place, origin });
    } catch (error) {
      if (!(error instanceof WrongShape)) throw error;
      file.reject(place(), error.message);
    }
  }
  const takenNames = Object.fromEntries(roles.map((role) => [role, taken[role].map(nameOfField)]));
  const tagSeparators = unique(tagFields.flatMap(({ separators }) => separators));
  return { entries, fields: { columns, taken: takenNames as Record<FieldRole, string[]>, passedOver, tagSeparators } };
}

/** The text of the first field that has any. A list is accepted where there is a way to join it. */
function textField(fields: Fields, paths: FieldPath[], joiner?: string): string | undefined {
  for (const path of paths) {
    const value = valueAt(fields, ...path);
    if (isBlank(value)) continue;
    const parts = listOf(value).filter((part) => !isBlank(part));
    const texts = parts.map((part) => wrappedText(part));
    if (texts.includes(undefined) || (texts.length > 1 && joiner === undefined)) {
      throw new WrongShape(
        `"${nameOfField(path)}" should be text, not ${Array.isArray(value) ? "a list" : "an object"}`,
      );
    }
    return texts.join(joiner);
  }
  return undefined;
}

/** For each detail that some free columns could hold, those columns; one that says it has an address comes first. */
function detailColumns(columns: string[], taken: string[]): [string, string[]][] {
  const free = columns.filter((column) => !taken.includes(column)).sort((a, b) => +/url$/i.test(b) - +/url$/i.test(a));
  return Object.entries(detailNames)
    .map(([detail, pattern]): [string, string[]] => [
      detail,
      free.filter((name) => pattern.test(fieldKey(name.replace(/^\w+:/, "")))),
    ])
    .filter(([, names]) => names.length > 0);
}

function detailsIn(fields: Fields, details: [string, string[]][]): Partial<ApiRecord> {
  return Object.fromEntries(
    details.map(([detail, names]) => {
      const texts = names.flatMap((name) =>
        listOf(fields[name]).flatMap((item) => textAt(item, "url") ?? labelOf(item) ?? []),
      );
      if (detail !== "endpoints") return [detail, texts[0]];
      return [detail, texts.flatMap((text) => text.split(/[,;|]?\s+/)).filter((text) => /:\/\/|^www\./.test(text))];
    }),
  );
}

function firstUrl(fields: Fields, paths: FieldPath[]): string | undefined {
  return paths.flatMap((path) => listOf(valueAt(fields, ...path)).map(textOf)).find(Boolean);
}
