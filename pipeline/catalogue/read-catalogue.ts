import { groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { count } from "../text/count.js";
import { cleanRecords } from "./clean-records.js";
import { eachFile, type LeftOut } from "./each-file.js";
import { catalogueSyntaxes } from "./formats.js";
import { type InputFile, NotACatalogue, type ReadOptions } from "./input-file.js";
import { displayName, portableName } from "./input-files.js";
import { isLookalike } from "./lookalikes.js";
import type { FieldReport, FileReading } from "./reader.js";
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

export interface CatalogueReading extends LeftOut {
  records: ApiRecord[];
  /** For people: the format, the fields taken, and whatever was left out. */
  notes: string[];
  files: FileSummary[];
  /** How many exact duplicates were dropped. */
  duplicates: number;
}

/** Visits each catalogue among the inputs, as its reader found it. */
export function eachCatalogue(
  inputs: string[],
  options: ReadOptions,
  visit: (file: InputFile, reading: FileReading, input: string) => void | Promise<void>,
): Promise<LeftOut> {
  return eachFile(inputs, options, catalogueSyntaxes, async (file, read, input) => {
    const reading = await read(file);
    const { entries, format, notes = [] } = reading;
    if (entries.length + file.skipped.length === 0)
      throw new NotACatalogue(file, `found no APIs when read as ${[format, ...notes].join(": ")}.`);
    if (file.isDiscovered && isLookalike(file.path, entries)) throw new NotACatalogue(file, "does not describe APIs.");
    await visit(file, reading, input);
  });
}

/** Reads files, folders, globs or "-" in any catalogue format. Nothing is fetched and nothing is written. */
export async function readCatalogue(input: string | string[], options: ReadOptions = {}): Promise<CatalogueReading> {
  const inputs = [input].flat();
  const records = new Map<string, ApiRecord>();
  const files: FileSummary[] = [];
  let duplicates = 0;
  const left = await eachCatalogue(inputs, options, (file, { format, entries, fields, notes = [] }, from) => {
    const clean = cleanRecords(entries, file);
    const name = portableName(file.path, from);
    for (const [digest, record] of clean.records) {
      if (records.has(digest)) duplicates++;
      else records.set(digest, Object.assign(record, { file: record.file ?? name }));
    }
    duplicates += clean.duplicates;
    const explanation = [...(fields ? [describeFields(fields)] : []), ...notes, ...clean.notes].join("; ");
    files.push({ file: file.name, format, records: clean.records.size, explanation, fields });
  });
  const skipped = skippedNotes(left, "catalogue");
  if (records.size === 0) {
    throw new TagloomError("input", [`${inputs.map(displayName).join(", ")}: found no APIs.`, ...skipped].join("\n"));
  }
  const dropped = duplicates > 0 ? [`Dropped ${count(duplicates, "exact duplicate")}.`] : [];
  return {
    ...left,
    records: [...records.values()],
    notes: [...fileNotes(files), ...dropped, ...skipped],
    files,
    duplicates,
  };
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
