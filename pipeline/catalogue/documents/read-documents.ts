import { basename, relative } from "node:path";
import { TagloomError } from "../../errors.js";
import { count } from "../../text/count.js";
import { eachFile } from "../each-file.js";
import type { ReadOptions } from "../input-file.js";
import { displayName } from "../input-files.js";
import { skippedNotes } from "../reading-notes.js";
import type { DocumentRecord } from "../record.js";
import { documentSyntaxes } from "./document-readers.js";

export interface DocumentReading {
  /** No two have the same id. */
  documents: DocumentRecord[];
  notes: string[];
}

/** Reads text, Markdown, HTML and JSON Lines from a file, folder, glob or "-". */
export async function readDocuments(input: string, options: ReadOptions = {}): Promise<DocumentReading> {
  const documents = new Map<string, DocumentRecord>();
  const left = await eachFile([input], options, documentSyntaxes, async (file, read) => {
    const name = file.isDiscovered ? relative(input, file.path).replace(/^(?:\.\.[/\\])+/, "") : basename(file.name);
    for (const document of await read(file, name)) addDocument(documents, document);
  });
  const skipped = skippedNotes(left, "documents");
  if (documents.size === 0)
    throw new TagloomError("input", [`${displayName(input)}: found no text.`, ...skipped].join("\n"));
  const summary = `Read ${count(documents.size, "document")} from ${displayName(input)}.`;
  return { documents: [...documents.values()], notes: [summary, ...skipped] };
}

/** Drops empty and repeated documents, and tells apart different ones that share an id. */
function addDocument(documents: Map<string, DocumentRecord>, document: DocumentRecord): void {
  const namesake = documents.get(document.id);
  if (document.text === "" || namesake?.text === document.text) return;
  const id = namesake ? `${document.id}#${documents.size + 1}` : document.id;
  documents.set(id, { ...document, id });
}
