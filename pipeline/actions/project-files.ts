import { dirname, resolve, sep } from "node:path";
import type { LeftOut } from "../catalogue/each-file.js";
import type { InputFile, ReadOptions } from "../catalogue/input-file.js";
import { displayName } from "../catalogue/input-files.js";
import { eachCatalogue } from "../catalogue/read-catalogue.js";
import type { Entry } from "../catalogue/reader.js";
import { skippedNotes } from "../catalogue/reading-notes.js";
import { TagloomError } from "../errors.js";
import type { Graphs } from "../store/graphs.js";
import type { LastImport } from "./sources.js";

const withoutUnset = <Options extends object>(options: Options = {} as Options): Options =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;

/** The options that were given, over those with which the input, or a folder above it, was imported. */
function optionsFor(graphs: Graphs, input: string, given: ReadOptions): ReadOptions {
  const folder = dirname(graphs.services.files.folder);
  const holdsInput = (origin: string): boolean =>
    `${resolve(input)}${sep}`.startsWith(`${resolve(folder, origin)}${sep}`);
  const imports = graphs.entries("catalogue").map(({ details = {} }): LastImport => details);
  const remembered = imports.find(({ origin }) => origin?.some(holdsInput))?.options;
  return { ...remembered, ...withoutUnset(given), fields: { ...remembered?.fields, ...withoutUnset(given.fields) } };
}

/** Visits each catalogue file among the inputs once, without importing it, and gives notes on those that were left out. */
export async function eachInputFile(
  graphs: Graphs,
  inputs: string[],
  options: ReadOptions,
  visit: (file: InputFile, entries: Entry[]) => Promise<void>,
): Promise<string[]> {
  const seen = new Set<string>();
  const all: LeftOut[] = [];
  for (const input of inputs) {
    const left = await eachCatalogue([input], optionsFor(graphs, input, options), async (file, { entries }) => {
      if (seen.size < seen.add(resolve(file.path)).size) await visit(file, entries);
    });
    all.push(left);
  }
  const notes = skippedNotes(
    { invalid: all.flatMap((left) => left.invalid), otherFiles: all.flatMap((left) => left.otherFiles) },
    "catalogue",
  );
  if (seen.size > 0) return notes;
  throw new TagloomError("input", [`${inputs.map(displayName).join(", ")}: found no APIs.`, ...notes].join("\n"));
}
