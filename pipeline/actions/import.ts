import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { isWebAddress } from "../catalogue/input-files.js";
import { megabyte } from "../catalogue/limits.js";
import { groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Draft, NewGraph } from "../store/draft.js";
import type { Project } from "../store/project.js";
import { recordChanges } from "./changes/record.js";
import type { Importer, ImportOptions, ImportReport, SourceImporter } from "./imports/importer.js";
import { defaultSourceName, type LastImport, SOURCE_KINDS, type SourceKind, sourceName } from "./sources.js";

const IMPORTERS: Record<SourceKind, () => Promise<{ importer: Importer }>> = {
  catalogue: () => import("./imports/catalogue.js"),
  ontology: () => import("./imports/vocabulary.js"),
  reference: () => import("./imports/vocabulary.js"),
  dbpedia: () => import("./imports/dbpedia.js"),
  documents: () => import("./imports/documents.js"),
};

type KindOptions = ImportOptions & { as: SourceKind };

/** A digest of plain files and how they are read, which lets an unchanged import be skipped. */
async function digestOf(draft: Draft, inputs: string[], options: ImportOptions): Promise<string | undefined> {
  const digest = createHash("sha256").update(draft.graphs.fingerprint({ reads: [] }) + JSON.stringify(options));
  for (const input of inputs) {
    try {
      const status = statSync(input);
      if (!status.isFile()) return undefined;
      // A stream costs more than a small file's whole import.
      for await (const chunk of status.size < megabyte
        ? [readFileSync(input)]
        : createReadStream(input, { highWaterMark: megabyte }))
        digest.update(chunk);
    } catch {
      // The reader says what is wrong with the file.
      return undefined;
    }
    digest.update(`\0${input}\0`);
  }
  return digest.digest("hex");
}

function originOf(draft: Draft, inputs: string[]): string[] {
  const folder = dirname(draft.graphs.services.files.folder);
  return inputs.map((input) =>
    input === "-" || isWebAddress(input) ? defaultSourceName(input) : relative(folder, input),
  );
}

async function importSource(
  draft: Draft,
  read: SourceImporter,
  inputs: string[],
  source: string,
  options: KindOptions,
): Promise<{ report: ImportReport; graphs: NewGraph[] }> {
  const { as: kind, source: _source, content, ...readOptions } = options;
  const name = `${kind}:${source}`;
  const digest = content ? undefined : await digestOf(draft, inputs, options);
  const last: LastImport = draft.manifest.graphs[name]?.details ?? {};
  if (digest && last.digest === digest && last.size) {
    return { report: { source, kind, ...last.size, added: 0, changed: 0, removed: 0, notes: [] }, graphs: [] };
  }
  draft.progress(`Reading ${inputs.join(", ")}`);
  const { graphs, ...counts } = await read(inputs, source, options);
  const size = { unit: counts.unit, total: counts.total };
  graphs[0].details = { ...graphs[0].details, digest, size, origin: originOf(draft, inputs), options: readOptions };
  return { report: { source, kind, ...counts }, graphs };
}

/** Whether an import that the user did not aim has replaced what came from other files with something else. */
function hasDisplaced(
  { unit, total, added, changed }: ImportReport,
  now: string[],
  { origin, size }: LastImport,
): boolean {
  if (!origin || !size || origin.some((path) => now.includes(path))) return false;
  // A document is known by its file's name alone, so only its text shows that it is the same.
  const kept = total - added - (unit === "documents" ? changed : 0);
  return sharesFileName(origin, now) ? kept === 0 : kept * 2 < Math.min(total, size.total);
}

const sharesFileName = (first: string[], second: string[]): boolean =>
  first.some((path) => second.some((other) => basename(other) === basename(path)));

export async function importInto(draft: Draft, inputs: string[], options: ImportOptions): Promise<ImportReport[]> {
  const { as = "catalogue", source } = options;
  if (!SOURCE_KINDS.includes(as)) throw new TagloomError("usage", `--as must be one of ${SOURCE_KINDS.join(", ")}.`);
  if (inputs.length === 0) return [];
  const { importer } = await IMPORTERS[as]();
  let read = importer(draft);
  const reports: ImportReport[] = [];
  const pending: NewGraph[] = [];
  // Files with one name, such as the openapi.json of several folders, make one source rather than replace each other.
  for (const [stem, paths] of groupBy(inputs, (input) => (source ? sourceName(source) : defaultSourceName(input)))) {
    const before = draft.manifest;
    const fullName = sourceName(basename(paths[0]));
    const origin = originOf(draft, paths);
    for (const name of source ? [stem] : `${as}:${fullName}` in before.graphs ? [fullName] : [stem, fullName]) {
      const last: LastImport = before.graphs[`${as}:${name}`]?.details ?? {};
      const { report, graphs } = await importSource(draft, read, paths, name, { ...options, as });
      if (source || !hasDisplaced(report, origin, last)) {
        reports.push(report);
        pending.push(...graphs);
        break;
      }
      if (name === fullName || sharesFileName(last.origin ?? [], origin)) {
        const advice = `To replace it, pass --source ${name}. To keep both, pass --source with another name.`;
        throw new TagloomError(
          "input",
          `${paths.join(", ")}: the source "${name}" came from elsewhere and holds something else. ${advice}`,
        );
      }
      // The importer has counted the source that is not wanted after all, so a new one starts from the others.
      await draft.putAll(pending.splice(0));
      read = importer(draft);
    }
  }
  await draft.putAll(pending);
  await read.finish?.();
  return reports;
}

/** Imports files, folders or globs, all or none. A source that was imported before is replaced. */
export function importSources(
  project: Project,
  inputs: string[],
  options: ImportOptions = {},
): Promise<ImportReport[]> {
  return project.change(
    async (draft) => {
      const before = draft.graphs;
      const reports = await importInto(draft, inputs, options);
      await refreshView(draft);
      await recordChanges(draft, before, reports, false);
      return reports;
    },
    { creates: true },
  );
}

/** Imports records from memory as the catalogue `source`, which it replaces. They are read as those of a JSON file are. */
export async function importRecords(
  project: Project,
  records: Iterable<object>,
  options: Pick<ImportOptions, "fields" | "tagSeparator" | "skipInvalid"> & { source: string },
): Promise<ImportReport> {
  if (!options?.source) throw new TagloomError("usage", "Records from memory need the name of their `source`.");
  const content = Buffer.from(Array.from(records, (record) => JSON.stringify(record)).join("\n"));
  return (await importSources(project, [options.source], { ...options, format: "jsonl", content }))[0];
}
