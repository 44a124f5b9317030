import { TagloomError } from "../errors.js";
import { BrokenRecord, InputFile, NotACatalogue, type ReadOptions } from "./input-file.js";
import { expandInput, extensionOf, readBytes } from "./input-files.js";
import { declaresItsFormat, mayBeCatalogue } from "./lookalikes.js";

export interface Syntax<Reader> {
  /** The first is the syntax's name; `--format` takes any. */
  extensions: string[];
  /** How a file with no telling extension starts. The first syntax that fits is taken. */
  start?: RegExp;
  read: Reader;
}

export interface LeftOut {
  /** The place and cause of each record or file that `skipInvalid` left out. */
  invalid: string[];
  /** Files of a folder that hold something else. */
  otherFiles: string[];
}

/** Visits the files that paths, folders, globs or "-" stand for, one at a time, each with the reader of its syntax. */
export async function eachFile<Reader>(
  inputs: string[],
  options: ReadOptions,
  syntaxes: Syntax<Reader>[],
  visit: (file: InputFile, read: Reader, input: string) => Promise<void>,
): Promise<LeftOut> {
  const format = options.format?.toLowerCase();
  if (format !== undefined && !named(syntaxes, format)) {
    const known = syntaxes.map(({ extensions }) => extensions[0]).join(", ");
    throw new TagloomError("usage", `--format: "${options.format}" is not one of ${known}.`);
  }
  const left: LeftOut = { invalid: [], otherFiles: [] };
  const inputOf = new Map<string, string>();
  for (const input of inputs)
    for (const path of options.content ? [input] : await expandInput(input)) inputOf.set(path, input);
  const given = new Set(inputs);
  const failures: { path: string; error: TagloomError; mayBeStray: boolean }[] = [];
  let [declared, undeclared] = [0, 0];
  for (const [path, input] of inputOf) {
    const isDiscovered = !given.has(path);
    const syntax = named(syntaxes, format ?? extensionOf(path));
    if (isDiscovered && !syntax && extensionOf(path) !== "txt") {
      left.otherFiles.push(path);
      continue;
    }
    let file: InputFile | undefined;
    try {
      file = new InputFile(path, options.content ?? (await readBytes(path)), options, isDiscovered);
      await visit(file, readerOf(file, syntaxes), input);
      for (const message of file.skipped) left.invalid.push(message);
      if (isDiscovered && declaresItsFormat(file)) declared++;
      else undeclared++;
    } catch (error) {
      if (!isDiscovered || !(error instanceof TagloomError) || error.kind === "usage") throw error;
      // A text file that cannot be read as a table is most likely prose.
      const isProse = !syntax && !(error instanceof BrokenRecord);
      const isUnrelated = file !== undefined && error.kind === "input" && !mayBeCatalogue(file);
      if (error instanceof NotACatalogue || isProse || isUnrelated) left.otherFiles.push(path);
      else
        failures.push({
          path,
          error,
          mayBeStray: /^(?:json|ya?ml)$/.test(extensionOf(path)) && !!file && !declaresItsFormat(file),
        });
    }
  }
  for (const { path, error, mayBeStray } of failures) {
    // Among specifications, what neither says that it is one nor reads as records is a fragment or some tool's file.
    if (mayBeStray && declared > undeclared) left.otherFiles.push(path);
    else if (options.skipInvalid) left.invalid.push(error.message);
    else throw error;
  }
  return left;
}

function named<Reader>(syntaxes: Syntax<Reader>[], name: string): Syntax<Reader> | undefined {
  return syntaxes.find(({ extensions }) => extensions.includes(name));
}

export function readerOf<Reader>(file: InputFile, syntaxes: Syntax<Reader>[]): Reader {
  const syntax = named(syntaxes, file.options.format?.toLowerCase() ?? file.extension);
  if (syntax) return syntax.read;
  if (["xls", "ods", "numbers"].includes(file.extension)) {
    throw new TagloomError("input", `${file.name}: this kind of workbook is not read. Save it as .xlsx or .csv.`);
  }
  const opening = file.bytes.toString("latin1", 0, 4) === "PK\x03\x04" ? "PK\x03\x04" : file.text.slice(0, 4000);
  const openings = [opening, opening.replace(/^\s*(?:#.*\s+)*/, "")];
  return (syntaxes.find(({ start }) => openings.some((text) => start?.test(text))) as Syntax<Reader>).read;
}
