import type { ArgumentsCamelCase, InferredOptionTypes } from "yargs";
import type { ImportOptions, ImportReport } from "../actions/imports/importer.js";
import { amount, flag, grouped, text } from "./options.js";
import { number } from "./output.js";

/** How to read a catalogue. */
export const READ_OPTIONS = grouped("Reading:", {
  format: text("The format, when it is not recognised"),
  encoding: text("The text encoding, such as windows-1252"),
  "skip-invalid": flag("Leave out broken records instead of stopping"),
  "id-field": text("The column or key with each API's identifier"),
  "name-field": text("The one with its name"),
  "description-field": text("The one with its description"),
  "tags-field": text("The one with its tags, or several with commas between"),
  "url-field": text("The one with its URL"),
  "tag-separator": text("The mark between tags"),
  "records-at": text("The key that holds the records"),
  sheet: text("The worksheet"),
});

export const IMPORT_OPTIONS = grouped("Reading:", {
  as: {
    ...text("What the inputs are"),
    choices: ["catalogue", "ontology", "reference", "dbpedia", "documents"] as const,
  },
  source: text("The source's name, in place of its file's"),
  ...READ_OPTIONS,
  depth: amount("With a URL: how many links deep to gather documents (2)"),
  "max-pages": amount("With a URL: how many pages to gather (100)"),
});

export function importOptionsOf(
  args: Partial<ArgumentsCamelCase<InferredOptionTypes<typeof IMPORT_OPTIONS>>>,
): ImportOptions {
  const { as, source, format, encoding, skipInvalid, tagSeparator, recordsAt, sheet, depth, maxPages } = args;
  const { idField: id, nameField: name, descriptionField: description, tagsField: tags, urlField: url } = args;
  const fields = { id, name, description, tags, url };
  const reading = { format, encoding, skipInvalid, fields, tagSeparator, recordsAt, sheet };
  return { as, source, ...reading, depth, maxPages } as ImportOptions;
}

/** yargs drops a lone "-" from a list of positionals. */
export function inputsOf(inputs: string[] = []): string[] {
  const isAfterOption = (index: number) => /^--(tag-separator|out)$/.test(process.argv[index - 1]);
  const wantsStdin = process.argv.some((word, index) => word === "-" && !isAfterOption(index));
  return wantsStdin && !inputs.includes("-") ? [...inputs, "-"] : inputs;
}

export function describeImport({ source, kind, unit, total, added, changed, removed, notes }: ImportReport): string[] {
  const difference =
    added + changed + removed === 0
      ? "unchanged"
      : `${number(added)} added, ${number(changed)} changed, ${number(removed)} removed`;
  return [
    `${source} (${kind}): ${number(total)} ${total === 1 ? unit.slice(0, -1) : unit}, ${difference}`,
    ...notes.map((note) => `  ${note}`),
  ];
}
