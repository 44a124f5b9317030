import { access, chmod, constants, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { dirname, relative, sep } from "node:path";
import { cleaned } from "../catalogue/clean-records.js";
import type { InputFile, ReadOptions } from "../catalogue/input-file.js";
import { rewriteFile } from "../catalogue/writing/rewrite-file.js";
import { unifiedDiff } from "../catalogue/writing/text-edits.js";
import { groupBy } from "../collections.js";
import { messageOf, TagloomError } from "../errors.js";
import { moveDurably, temporaryPathIn } from "../store/folder/durable-file.js";
import type { Readable } from "../store/graphs.js";
import { eachInputFile } from "./project-files.js";
import { apiMatcher, retaggingRule, reviewedVerdicts } from "./retagging.js";

export interface ApplyOptions extends ReadOptions {
  /** Changes the files. Without it they are only compared. */
  write?: boolean;
}

export interface ApplyReport {
  written: boolean;
  /** The files that change, each with how many of its APIs do, and a unified diff. */
  files: { file: string; apis: number; diff: string }[];
  /** Changes that the file's format or layout does not allow, each with its place. */
  left: string[];
  notes: string[];
}

/** Gives the user's own files their cleaned and accepted tags. No file is written until all have been read. */
export async function applyTags(
  project: Readable,
  inputs: string[],
  { write = false, ...options }: ApplyOptions = {},
): Promise<ApplyReport> {
  if (write && (inputs.includes("-") || options.content))
    throw new TagloomError("usage", "--write needs files, not standard input.");
  const graphs = await project.read();
  const [rule, verdicts] = [await retaggingRule(graphs), await reviewedVerdicts(graphs)];
  const irisOf = verdicts.size > 0 ? await apiMatcher(graphs) : undefined;
  const report: ApplyReport = { written: write, files: [], left: [], notes: [] };
  const changed = new Map<InputFile, Buffer>();
  report.notes = await eachInputFile(graphs, inputs, options, async (file, entries) => {
    const records = entries.map(({ record }) => cleaned(record));
    const iris = irisOf?.(records) ?? [];
    const rowsOf = groupBy(records.keys(), (index) => iris[index] ?? index);
    const retaggings = records.map(({ tagForm }, index) => {
      const rows = rowsOf.get(iris[index] ?? index) as number[];
      const retagging = rule(
        rows.flatMap((row) => records[row].tags),
        verdicts.get(iris[index] ?? ""),
        tagForm,
      );
      return index === rows[0] ? retagging : { ...retagging, added: [] };
    });
    const { edits, bytes, changed: apis, left } = await rewriteFile(file, entries, retaggings);
    for (const wish of left) report.left.push(`${file.name}, ${wish}`);
    if (edits.length === 0) return;
    report.files.push({
      file: file.name,
      apis,
      diff: unifiedDiff(file, relative(".", file.path).replaceAll(sep, "/"), edits),
    });
    changed.set(file, bytes);
  });
  if (!write) return report;
  const failure = (file: InputFile) => (error: unknown) => {
    throw new TagloomError(
      "input",
      `${file.name} is as it was, since it could not be written: ${messageOf(error).split(",")[0]}.`,
    );
  };
  for (const file of changed.keys()) await access(file.path, constants.W_OK).catch(failure(file));
  for (const [file, bytes] of changed) await replace(file, bytes).catch(failure(file));
  return report;
}

/** The file keeps its permissions, a link goes on leading to it, and an edit made meanwhile is not lost. */
async function replace(file: InputFile, bytes: Buffer): Promise<void> {
  const path = await realpath(file.path);
  const { mode } = await stat(path);
  const temporary = temporaryPathIn(dirname(path));
  try {
    await writeFile(temporary, bytes, { mode });
    await chmod(temporary, mode);
    const now = await readFile(path);
    if (!now.equals(file.bytes) && !now.equals(bytes)) throw new Error("it has changed since it was read");
    await moveDurably(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
