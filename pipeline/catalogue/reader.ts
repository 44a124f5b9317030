import type { InputFile, Place, Role } from "./input-file.js";
import type { ApiRecord } from "./record.js";

/** A record as its file has it: markup, stray spaces and repeated tags are dealt with later, in one place. */
export interface Entry {
  record: ApiRecord;
  place: Place;
}

/** Which fields of a table or of plain records were taken for what. */
export interface FieldReport {
  columns: string[];
  taken: Record<Role, string[]>;
  /** Fields whose names would also have done. */
  passedOver: Partial<Record<Role, string[]>>;
  tagSeparators: string[];
}

export interface FileReading {
  /** For people, such as "CSV" or "OpenAPI". */
  format: string;
  entries: Entry[];
  fields?: FieldReport;
  notes?: string[];
}

export type Reader = (file: InputFile) => FileReading | Promise<FileReading>;

export type Path = (string | number)[];

/** One parsed JSON value or YAML document. */
export interface Tree {
  value: unknown;
  placeOf(path: Path): string;
  /** The value with every digit of its long numbers, where getting them takes a second pass. */
  exactValue?(): unknown;
}

/** A known shape of JSON or YAML, such as OpenAPI. */
export interface Dialect {
  name: string;
  /** Which fields it takes for what, for people. */
  takes: string;
  matches(value: unknown): boolean;
  read(tree: Tree, file: InputFile): Entry[] | Promise<Entry[]>;
}
