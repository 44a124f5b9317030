import type { InferredOptionTypes } from "yargs";
import type { ImportOptions, ImportReport } from "../actions/imports/importer.js";
import { number } from "./output.js";

const text = (describe: string) => ({ type: "string", requiresArg: true, describe, group: "Reading:" }) as const;

const count = (describe: string) => ({ ...text(describe), type: "number" }) as const;

/** How to read a catalogue. */
export const READ_OPTIONS = {
  format: text("The format, when it is not recognised"),
  encoding: text("The text encoding, such as windows-1252"),
  "skip-invalid": { type: "boolean", describe: "Leave out broken records instead of stopping", group: "Reading:" },
  "id-field": text("The column or key with each API's identifier"),
  "name-field": text("The one with its name"),
  "description-field": text("The one with its description"),
  "tags-field": text("The one with its tags, or several with commas between"),
  "url-field": text("The one with its URL"),
  "tag-separator": text("The mark between tags"),
  "records-at": text("The key that holds the records"),
  sheet: text("The worksheet"),
} as const;

export const IMPORT_OPTIONS = {
  as: { ...text("What the inputs are"), choices: ["catalogue", "ontology", "reference", "dbpedia", "documents"] },
  source: text("The source's name, in place of its file's"),
  ...READ_OPTIONS,
  depth: count("With a URL: how many links deep to gather documents (2)"),
  "max-pages": count("With a URL: how many pages to gather (100)"),
} as const;

export function importOptionsOf(args: Partial<InferredOptionTypes<typeof IMPORT_OPTIONS>>): ImportOptions {
  return {
    as: args.as,
    source: args.source,
    format: args.format,
    encoding: args.encoding,
    skipInvalid: args["skip-invalid"],
    fields: {
      id: args["id-field"],
      name: args["name-field"],
      description: args["description-field"],
      tags: args["tags-field"],
      url: args["url-field"],
    },
    tagSeparator: args["tag-separator"],
    recordsAt: args["records-at"],
    sheet: args.sheet,
    depth: args.depth,
    maxPages: args["max-pages"],
  } as ImportOptions;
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
