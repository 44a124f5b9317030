import type { KeyPath } from "./values.js";
import type { TagForm } from "./writing/tag-forms.js";

export const STEWARDSHIP = ["owner", "system", "lifecycle"] as const;

/** Who looks after an API, as Backstage records it. Only the project's owner sees this. */
export type Stewardship = Partial<Record<(typeof STEWARDSHIP)[number], string>>;

/** One API as a reader found it. Every format yields this. */
export interface ApiRecord extends Stewardship {
  /** The user's own identifier, when the input has one. */
  id?: string;
  /** The IRI that an RDF input gave it, which is kept. */
  iri?: string;
  name?: string;
  /** Plain text: markup and entities are already gone. May be empty. */
  description: string;
  /** As typed, trimmed, each once. */
  tags: string[];
  tagStatements?: TagStatement[];
  /** How its file's format restricts tags. */
  tagForm?: TagForm;
  /** Its page for people: DCAT's landing page. */
  url?: string;
  /** Where it is called. */
  endpoints?: string[];
  /** The address of its description for machines, such as an OpenAPI file. */
  specification?: string;
  /** An address, or else a name. */
  license?: string;
  /** The file that it was read from. */
  file?: string;
  /** The row as it was read, for table and record formats, so that it can go back into the user's portal. */
  original?: Record<string, unknown>;
  /** How `original` holds its tags. The rows of one file share one object. */
  layout?: RowLayout;
}

/** What a file says about one of an API's tags: which concept it is, or which other tag it lies under. */
export interface TagStatement {
  tag: string;
  iri?: string;
  parent?: string;
}

/** The one address that tells an API from its namesakes. */
export const addressOf = ({ url, endpoints }: Pick<ApiRecord, "url" | "endpoints">): string | undefined =>
  url ?? endpoints?.[0];

/** What it takes to write cleaned tags back into a row. */
export interface RowLayout {
  /** A table's columns in their order, which an object does not keep for names such as "2024". */
  columns?: string[];
  /** The fields that gave the rest of the record, with dots for nested keys. */
  roles?: Partial<Record<"id" | "name" | "description" | "url", string>>;
  tagFields: TagField[];
}

export interface TagField {
  /** The keys that lead to it, such as ["attributes", "tags"]. */
  path: KeyPath;
  /** What stands between two tags in one cell. */
  separators: string[];
  /** Whether a space follows the first of them. */
  isSpaced?: boolean;
  /** The key of a tag's name, where tags must be objects. */
  itemKey?: string;
  /** It only refers to tags of another field, and takes no new ones. */
  isReference?: boolean;
}

/** One text to learn from. */
export interface DocumentRecord {
  id: string;
  title?: string;
  /** Plain text, one paragraph a line. */
  text: string;
  url?: string;
}
