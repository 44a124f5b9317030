import type { FieldRole, InputFile, LazyPlace } from "./input-file.js";
import type { ApiRecord, TagField } from "./record.js";
import type { ParsedTree } from "./syntax/tree.js";
import type { Fields, KeyPath } from "./values.js";
import type { Retagging } from "./writing/tag-edits.js";

/** A record as its file has it: markup, stray spaces and repeated tags are dealt with later, in one place. */
export interface Entry {
  record: ApiRecord;
  place: LazyPlace;
  /** Where it stands, in a syntax that tags can be written back to. */
  origin?: EntryOrigin;
  /** The known shape that it has, unless it is a plain row. */
  dialect?: Dialect;
}

export type EntryOrigin = { tree: ParsedTree; path: KeyPath } | { table: DelimitedTable; line: number };

export interface DelimitedTable {
  delimiter: string;
  headerLine: number;
  /** How many cells the header has. */
  width: number;
  columns: { name: string; position: number }[];
  /** Where each row of the body starts. */
  lines: number[];
}

/** Which fields of a table or of plain records were taken for what. */
export interface FieldReport {
  columns: string[];
  taken: Record<FieldRole, string[]>;
  /** Fields whose names would also have done. */
  passedOver: Partial<Record<FieldRole, string[]>>;
  tagSeparators: string[];
}

export interface FileReading {
  /** For people, such as "CSV" or "OpenAPI". */
  format: string;
  entries: Entry[];
  fields?: FieldReport;
  notes?: string[];
}

export type CatalogueReader = (file: InputFile) => FileReading | Promise<FileReading>;

/** A known shape of JSON or YAML, such as OpenAPI. */
export interface Dialect {
  name: string;
  /** Which fields it takes for what, for people. */
  takes: string;
  matches(value: unknown): boolean;
  /** Where the APIs are, unless the whole value is one. */
  pathsOfApis?(value: unknown): KeyPath[];
  /** An API's record, or what is wrong with it. */
  recordOf(api: Fields, path: KeyPath, file: InputFile): ApiRecord | string | Promise<ApiRecord>;
  /** Where an API's tags are written back, if they can be. */
  tagFields?(api: Fields): TagField[];
  /** As much of a change as leaves the file valid. */
  allowed?(api: Fields, wanted: Retagging): Retagging;
}

/** What is taken from RDF in any syntax, for people. */
export const rdfTakes =
  "DCAT data services, schema.org Web APIs and the datasets that no service serves, with their IRIs, " +
  "titles, descriptions, keywords and themes";
