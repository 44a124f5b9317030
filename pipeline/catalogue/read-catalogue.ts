import { groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { count } from "../text/count.js";
import { cleanRecords } from "./clean-records.js";
import { isCatalogueExtension, readerFor } from "./formats.js";
import { BrokenRecord, InputFile, NotACatalogue, type ReadOptions } from "./input-file.js";
import { displayName, expandInput, extensionOf, portableName, readBytes } from "./input-files.js";
import { isLookalike, mayBeCatalogue } from "./lookalikes.js";
import type { FieldReport } from "./reader.js";
import { describeFields, firstFew, skippedNotes } from "./reading-notes.js";
import type { ApiRecord } from "./record.js";

export type { ReadOptions };

export interface FileSummary {
  file: string;
  format: string;
  records: number;
  /** Which fields were taken for what, for people. */
  explanation: string;
  /** The same for a form, where the format leaves a choice. */
  fields?: FieldReport;
}

export interface CatalogueReading {
  records: ApiRecord[];
  /** For people: the format, the fields taken, and whatever was left out. */
  notes: string[];
  files: FileSummary[];
  /** How many exact duplicates were dropped. */
  duplicates: number;
  /** The place and cause of each record or file that `skipInvalid` left out. */
  invalid: string[];
  /** Files of a folder that are not catalogues. */
  otherFiles: string[];
}

/** Reads files, folders, globs or "-" in any catalogue format. Nothing is fetched and nothing is written. */
export async function readCatalogue(input: string | string[], options: ReadOptions = {}): Promise<CatalogueReading> {
  const reading: CatalogueReading = { records: [], notes: [], files: [], duplicates: 0, invalid: [], otherFiles: [] };
  const records = new Map<string, ApiRecord>();
  const inputs = [input].flat();
  const named = new Set(inputs);
  const inputOf = new Map<string, string>();
  for (const each of inputs) for (const path of await expandInput(each)) inputOf.set(path, each);
  for (const path of inputOf.keys()) {
    const isDiscovered = !named.has(path);
    const isExpected = isCatalogueExtension(extensionOf(path));
    const isWorthTrying = isExpected || extensionOf(path) === "txt" || options.format !== undefined;
    if (isDiscovered && !isWorthTrying) {
      reading.otherFiles.push(path);
      continue;
    }
    let file: InputFile | undefined;
    try {
      file = new InputFile(path, await readBytes(path), options, isDiscovered);
      await addFile(file, portableName(path, inputOf.get(path) as string), reading, records);
    } catch (error) {
      if (!isDiscovered || !(error instanceof TagloomError) || error.kind === "usage") throw error;
      // A text file that cannot be read as a table is most likely prose.
      const isProse = !isExpected && !(error instanceof BrokenRecord);
      const isUnrelated = file !== undefined && error.kind === "input" && !mayBeCatalogue(file);
      if (error instanceof NotACatalogue || isProse || isUnrelated) reading.otherFiles.push(path);
      else if (options.skipInvalid) reading.invalid.push(error.message);
      else throw error;
    }
  }
  const skipped = skippedNotes(reading.invalid, reading.otherFiles, "catalogue");
  if (records.size === 0) {
    throw new TagloomError("input", [`${inputs.map(displayName).join(", ")}: found no APIs.`, ...skipped].join("\n"));
  }
  const duplicates = reading.duplicates > 0 ? [`Dropped ${count(reading.duplicates, "exact duplicate")}.`] : [];
  const notes = [...fileNotes(reading.files), ...duplicates, ...skipped];
  return { ...reading, records: [...records.values()], notes };
}

async function addFile(
  file: InputFile,
  name: string,
  reading: CatalogueReading,
  records: Map<string, ApiRecord>,
): Promise<void> {
  const { format, entries, fields, notes = [] } = await readerFor(file)(file);
  if (entries.length === 0 && file.skipped.length === 0)
    throw new NotACatalogue(file, `found no APIs in this ${format}.`);
  if (file.isDiscovered && isLookalike(file.path, entries)) throw new NotACatalogue(file, "does not describe APIs.");
  const clean = cleanRecords(entries, file);
  for (const [digest, record] of clean.records) {
    if (records.has(digest)) reading.duplicates++;
    else records.set(digest, Object.assign(record, { file: name }));
  }
  reading.duplicates += clean.duplicates;
  for (const message of file.skipped) reading.invalid.push(message);
  const joined = clean.continuations > 0 ? [`${count(clean.continuations, "row")} joined to one with the same id`] : [];
  const explanation = [...(fields ? [describeFields(fields)] : []), ...notes, ...joined].join("; ");
  reading.files.push({ file: file.name, format, records: clean.records.size, explanation, fields });
}

/** One note for all the files that were read in the same way. */
function fileNotes(files: FileSummary[]): string[] {
  const groups = groupBy(files, ({ format, explanation }) => `${format}\n${explanation}`);
  const notes = [...groups.values()].map((group) => {
    const [{ file, format, explanation }] = group;
    const total = group.reduce((sum, { records }) => sum + records, 0);
    const where = group.length === 1 ? file : count(group.length, "file");
    return `Read ${count(total, "record")} from ${where} as ${format}: ${explanation}.`;
  });
  return firstFew(notes);
}
