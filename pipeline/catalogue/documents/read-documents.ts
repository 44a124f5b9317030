import { basename, relative } from "node:path";
import { TagloomError } from "../../errors.js";
import { count } from "../../text/count.js";
import { InputFile, NotACatalogue, type ReadOptions } from "../input-file.js";
import { displayName, expandInput, extensionOf, readBytes } from "../input-files.js";
import { skippedNotes } from "../reading-notes.js";
import type { DocumentRecord } from "../record.js";
import { documentFormats } from "./document-readers.js";

export interface DocumentReading {
  /** No two have the same id. */
  documents: DocumentRecord[];
  notes: string[];
}

/** Reads text, Markdown, HTML and JSON Lines from a file, folder, glob or "-". */
export async function readDocuments(input: string, options: ReadOptions = {}): Promise<DocumentReading> {
  const documents = new Map<string, DocumentRecord>();
  const invalid: string[] = [];
  const otherFiles: string[] = [];
  for (const path of await expandInput(input)) {
    const isDiscovered = path !== input;
    const extension = options.format?.toLowerCase() ?? extensionOf(path);
    const named = documentFormats.find(({ extensions }) => extensions.includes(extension));
    if (!named && options.format !== undefined) {
      const known = documentFormats.map(({ extensions }) => extensions[0]).join(", ");
      throw new TagloomError("usage", `--format: documents are one of ${known}, not "${options.format}".`);
    }
    if (!named && isDiscovered) {
      otherFiles.push(path);
      continue;
    }
    try {
      const file = new InputFile(path, await readBytes(path), options, isDiscovered);
      const format = named ?? documentFormats.find(({ start }) => start.test(file.text.slice(0, 1000)));
      const name = isDiscovered ? relative(input, path).replace(/^(?:\.\.[/\\])+/, "") : basename(file.name);
      for (const document of (await format?.read(file, name)) ?? []) addDocument(documents, document);
      for (const message of file.skipped) invalid.push(message);
    } catch (error) {
      if (!isDiscovered || !(error instanceof TagloomError) || error.kind === "usage") throw error;
      if (error instanceof NotACatalogue) otherFiles.push(path);
      else if (options.skipInvalid) invalid.push(error.message);
      else throw error;
    }
  }
  const skipped = skippedNotes(invalid, otherFiles, "documents");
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
