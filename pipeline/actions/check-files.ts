import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleaned } from "../catalogue/clean-records.js";
import type { ReadOptions } from "../catalogue/input-file.js";
import type { ApiRecord } from "../catalogue/record.js";
import { inForm } from "../catalogue/writing/tag-forms.js";
import { tagLines } from "../catalogue/writing/tag-places.js";
import { obtain } from "../collections.js";
import { TagloomError } from "../errors.js";
import { readTagIndex } from "../graphs/approved-tags.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { openProject } from "../store/project.js";
import { nearestLabels, readTag, type TagIndex } from "../taxonomy/approved-tags.js";
import { FILE_RULES, type FileRule } from "../taxonomy/checks/file-rules.js";
import { eachInputFile } from "./project-files.js";
import { isAmong } from "./retagging.js";

export interface FileCheckOptions extends ReadOptions {
  /** Warnings fail the check too. */
  strict?: boolean;
  ignore?: FileRule[];
}

export interface FileFault {
  rule: FileRule;
  severity: "error" | "warning";
  file: string;
  /** Absent for RDF. In a workbook it is the row. */
  line?: number;
  api: string;
  tag?: string;
  message: string;
  /** The tags to write instead, best first, as the file's format allows them. */
  suggestions: string[];
}

export interface FileCheckReport {
  ok: boolean;
  files: number;
  apis: number;
  errors: number;
  warnings: number;
  /** In the order of the files. */
  faults: FileFault[];
  notes: string[];
}

type TagProblem = Pick<FileFault, "rule" | "message" | "suggestions">;

const listed = (tags: string[]): string => tags.map((tag) => `"${tag}"`).join(", ");
const inFormOf = ({ tagForm }: ApiRecord, labels: string[]): string[] =>
  labels.flatMap((label) => inForm(label, tagForm) ?? []);

function problemOf(
  index: TagIndex,
  tag: string,
  record: ApiRecord,
  nearest: Map<string, string[]>,
): TagProblem | undefined {
  const iri = record.tagStatements?.find((statement) => statement.tag === tag && statement.iri)?.iri;
  if (iri && index.concepts.some((concept) => concept.iri === iri && concept.standing === "approved")) return undefined;
  const reading = readTag(index, tag);
  if (reading?.standing === "approved") {
    const [preferred = tag] = inFormOf(record, [reading.label]);
    if (preferred === tag) return undefined;
    const message = reading.isGuess
      ? `"${tag}" may be "${preferred}", which nobody has confirmed.`
      : `Write "${tag}" as "${preferred}".`;
    return { rule: "unpreferred-tag", message, suggestions: [preferred] };
  }
  if (reading?.standing === "dropped") {
    const message = `"${tag}" was dropped from the taxonomy. Take it off or, if it has to stay, add it to --ignore-tags.`;
    return { rule: "unknown-tag", message, suggestions: [] };
  }
  const suggestions = inFormOf(
    record,
    obtain(nearest, tag, () => nearestLabels(index, tag)),
  );
  const advice = suggestions.length > 0 ? `Nearest: ${listed(suggestions)}.` : "No approved tag is like it.";
  return { rule: "unknown-tag", message: `"${tag}" is not an approved tag. ${advice}`, suggestions };
}

/** The suggester is loaded only when some API has no tag. */
async function suggestFor(graphs: Graphs, index: TagIndex, untagged: Map<FileFault, ApiRecord>): Promise<void> {
  const { suggest } = await import("./suggest.js");
  const texts = [...untagged.values()].map(({ name, description }) => ({ name, description }));
  const rows = await suggest(graphs, texts, { top: 10 });
  for (const [position, [fault, record]] of [...untagged].entries()) {
    const approved = rows[position].tags.filter(({ label }) => readTag(index, label)?.standing === "approved");
    const likely = approved.filter(({ score }) => score >= approved[0].score / 2).slice(0, 3);
    fault.suggestions = inFormOf(
      record,
      likely.map(({ label }) => label),
    );
    if (fault.suggestions.length > 0) fault.message += ` Suggested: ${listed(fault.suggestions)}.`;
  }
}

/** Checks the tags of catalogue files against the approved concepts. Nothing is imported. */
export async function checkFiles(
  project: Readable,
  inputs: string[],
  { strict = false, ignore = [], ...options }: FileCheckOptions = {},
): Promise<FileCheckReport> {
  const graphs = await project.read();
  const index = await readTagIndex(graphs);
  if (index.concepts.length === 0)
    throw new TagloomError(
      "project",
      "The project has no concepts to check against. Import a tagged catalogue or a scheme.",
    );
  const isIgnored = isAmong(graphs.settings.ignoreTags);
  const nearest = new Map<string, string[]>();
  const faults: FileFault[] = [];
  const untagged = new Map<FileFault, ApiRecord>();
  let [files, apis] = [0, 0];
  const notes = await eachInputFile(graphs, inputs, options, async (file, entries) => {
    files++;
    const records = entries.map(({ record }) => cleaned(record));
    const taggedIds = new Set(records.flatMap(({ id, tags }) => (id && tags.length > 0 ? id : [])));
    for (const [position, record] of records.entries()) {
      const api = record.name ?? record.id ?? record.iri ?? record.description.slice(0, 40);
      if (!api) continue;
      apis++;
      let lineOf: ReturnType<typeof tagLines> | undefined;
      const report = (problem?: TagProblem, tag?: string): void => {
        if (!problem || ignore.includes(problem.rule)) return;
        lineOf ??= tagLines(file, entries[position]);
        const fault = {
          severity: FILE_RULES[problem.rule].severity,
          file: file.name,
          line: lineOf(tag),
          api,
          tag,
          ...problem,
        };
        faults.push(fault);
        if (tag === undefined) untagged.set(fault, record);
      };
      for (const tag of record.tags) if (!isIgnored(tag)) report(problemOf(index, tag, record, nearest), tag);
      if (record.tags.length === 0 && !taggedIds.has(record.id ?? ""))
        report({ rule: "untagged-api", message: `"${api}" has no tag.`, suggestions: [] });
    }
  });
  if (untagged.size > 0) await suggestFor(graphs, index, untagged);
  const errors = faults.filter(({ severity }) => severity === "error").length;
  return {
    ok: (strict ? faults.length : errors) === 0,
    files,
    apis,
    errors,
    warnings: faults.length - errors,
    faults,
    notes,
  };
}

/** Like `checkFiles`, where there is no project: against a scheme and exported decisions, which a repository can hold. */
export async function checkFilesAgainst(
  { scheme, decisions }: { scheme: string; decisions?: string },
  inputs: string[],
  options?: FileCheckOptions,
): Promise<FileCheckReport> {
  const folder = await mkdtemp(join(tmpdir(), "tagloom-check-"));
  const project = openProject(folder);
  try {
    await (await import("./import.js")).importSources(project, [scheme], { as: "ontology" });
    if (decisions) await (await import("./decision-files.js")).importDecisions(project, decisions);
    return await checkFiles(project, inputs, options);
  } finally {
    await project.close();
    await rm(folder, { recursive: true, force: true });
  }
}
