import { hash } from "node:crypto";
import { unescape as unescapeUrl } from "node:querystring";
import { remembering, unique } from "../collections.js";
import { isIri } from "../rdf/iris.js";
import { count } from "../text/count.js";
import { labelKey } from "../text/label-key.js";
import { merged } from "./identity.js";
import type { InputFile, LazyPlace } from "./input-file.js";
import { limits, sizeOf } from "./limits.js";
import { plainLabel, plainText, tidyLines } from "./plain-text.js";
import type { Entry } from "./reader.js";
import { type ApiRecord, addressOf, STEWARDSHIP, type TagStatement } from "./record.js";
import { textAt } from "./values.js";

const lineFields = ["id", "name", "url", "specification", "license", "file", ...STEWARDSHIP] as const;
const originColumns = ["source", "file", "tagloom source", "tagloom file"];

export interface CleanRecords {
  /** Each under a digest of its content, which an exact duplicate shares. */
  records: Map<string, ApiRecord>;
  duplicates: number;
  /** For people: which rows were empty, and how many only added tags to an earlier row with their id. */
  notes: string[];
}

/** The rules that hold for every format: limits, plain text, each tag once, each record once, one record an id. */
export function cleanRecords(entries: Entry[], file: InputFile): CleanRecords {
  const result: CleanRecords = { records: new Map(), duplicates: 0, notes: [] };
  const empty: LazyPlace[] = [];
  let continuations = 0;
  const byId = new Map<string, Entry>();
  const seen = new Set<string>();
  for (const { record: raw, place } of entries) {
    const excess = limitBrokenBy(raw);
    if (excess) {
      file.reject(place(), excess);
      continue;
    }
    const record = cleaned(raw);
    if (file.options.keepDuplicates) {
      result.records.set(`${file.path} ${result.records.size}`, record);
      continue;
    }
    const digest = digestOf(record);
    const identifier = record.iri ?? record.id;
    const key = identifier === undefined ? undefined : `${identifier}\0${originOf(record)}`;
    const earlier = key === undefined ? undefined : byId.get(key);
    if (!(identifier ?? record.name ?? addressOf(record) ?? record.description)) {
      // Tags alone describe nothing. Outside a table, a record without even those has fields of some other kind.
      if (record.layout?.columns || record.tags.length > 0) empty.push(place);
      else file.reject(place(), "the record has no id, name, description or URL");
    } else if (seen.has(digest)) {
      result.duplicates++;
    } else if (!earlier) {
      result.records.set(digest, record);
      if (key !== undefined) byId.set(key, { record, place });
    } else if (continues(record, earlier.record)) {
      const tags = unique([...earlier.record.tags, ...record.tags]).slice(0, limits.tagsPerRecord);
      const isFuller = !earlier.record.description && !earlier.record.name;
      Object.assign(earlier.record, isFuller ? { ...earlier.record, ...record } : merged(earlier.record, record), {
        tags,
      });
      continuations++;
    } else {
      file.reject(place(), `the id ${JSON.stringify(identifier)} is that of a different record, on ${earlier.place()}`);
    }
    seen.add(digest);
  }
  if (empty.length > 0) result.notes.push(`${count(empty.length, "empty row")} left out (first: ${empty[0]()})`);
  if (continuations > 0) result.notes.push(`${count(continuations, "row")} joined to one with the same id`);
  return result;
}

function limitBrokenBy({ original, layout: _layout, ...fields }: ApiRecord): string | undefined {
  for (const size of [original, fields].map((part) => sizeOf(part, limits.recordCharacters))) {
    if (size === "nesting") return `the record is nested deeper than the limit of ${limits.nesting} levels`;
    if (size > limits.recordCharacters) return `the record is over the limit of ${limits.recordCharacters} characters`;
  }
  if (fields.tags.length > limits.tagsPerRecord) return `the record is over the limit of ${limits.tagsPerRecord} tags`;
  return undefined;
}

const isAddress = (tag: string): boolean => /^https?:\/\/[^\s/]+[/#]\S+$/.test(tag);

/** A resource with no label goes by the end of its IRI. */
export const endOfIri = (iri: string): string => unescapeUrl(iri.split(/[/#:]/).findLast(Boolean) ?? "");

export const labelOfTag: (typed: string) => string = remembering((typed) =>
  plainLabel(isAddress(typed) ? endOfIri(typed) : typed),
);

export function cleaned(raw: ApiRecord): ApiRecord {
  const record: ApiRecord = {
    description: plainText(raw.description),
    tags: unique(raw.tags.map(labelOfTag).filter(Boolean)),
  };
  for (const field of lineFields) {
    const text = raw[field] && (field === "name" ? plainLabel : tidyLines)(raw[field]);
    if (text) record[field] = text;
  }
  if (raw.iri) record.iri = raw.iri;
  if (raw.tagForm) record.tagForm = raw.tagForm;
  const spellings = raw.tagStatements?.length ? new Map(record.tags.map((tag) => [labelKey(tag), tag])) : undefined;
  const named = raw.tags.filter(isAddress).map((tag): TagStatement => ({ tag, iri: tag }));
  const statements = [...named, ...(raw.tagStatements ?? [])]
    .map(({ tag, iri, parent }) => ({
      tag: labelOfTag(tag),
      iri,
      parent: parent && (spellings?.get(labelKey(parent)) ?? parent),
    }))
    .filter(
      ({ tag, iri, parent }) => record.tags.includes(tag) && (parent ? record.tags.includes(parent) : isIri(iri ?? "")),
    );
  if (statements.length > 0) record.tagStatements = statements;
  if (raw.endpoints?.length) record.endpoints = unique(raw.endpoints.map(tidyLines));
  return raw.original ? Object.assign(record, { original: raw.original, layout: raw.layout }) : record;
}

function digestOf(record: ApiRecord): string {
  const { iri, name, tags, original } = record;
  // A column with no name is a row number, which says nothing about the API.
  const row = original && "" in original ? { ...original, "": undefined } : original;
  const content = row ? [iri, name, row] : { ...record, tags: tags.toSorted() };
  return hash("sha1", JSON.stringify(content), "base64");
}

/** A database join gives one row for each tag of an API. */
function continues(record: ApiRecord, earlier: ApiRecord): boolean {
  return (["name", "description", "url"] as const).every(
    (field) => !record[field] || !earlier[field] || record[field] === earlier[field],
  );
}

/** A table that joins several catalogues says where each row is from, and its ids are distinct only there. */
function originOf({ original }: ApiRecord): string {
  return originColumns.map((column) => textAt(original, column)).join("\0");
}
