import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Draft } from "../store/draft.js";
import type { Project } from "../store/project.js";
import type { Changes, Importer, ImportOptions, ImportReport } from "./imports/importer.js";
import { defaultSourceName, SOURCE_KINDS, type SourceKind, sourceName } from "./sources.js";

const IMPORTERS: Record<SourceKind, string> = {
  catalogue: "./imports/catalogue.js",
  ontology: "./imports/vocabulary.js",
  reference: "./imports/vocabulary.js",
  dbpedia: "./imports/dbpedia.js",
  documents: "./imports/documents.js",
};

/** A digest of plain files and how they are read, which lets an unchanged import be skipped. */
async function digestOf(draft: Draft, inputs: string[], options: ImportOptions): Promise<string | undefined> {
  const digest = createHash("sha256").update(draft.graphs.fingerprint({ reads: [] }) + JSON.stringify(options));
  for (const input of inputs) {
    if (!(await stat(input).catch(() => undefined))?.isFile()) return undefined;
    try {
      for await (const chunk of createReadStream(input, { highWaterMark: 1 << 20 })) digest.update(chunk);
    } catch {
      // The reader says what is wrong with the file.
      return undefined;
    }
    digest.update(`\0${basename(input)}\0`);
  }
  return digest.digest("hex");
}

async function importSource(
  draft: Draft,
  inputs: string[],
  source: string,
  options: ImportOptions & { as: SourceKind },
): Promise<ImportReport> {
  const name = `${options.as}:${source}`;
  const digest = await digestOf(draft, inputs, options);
  const last = draft.manifest.graphs[name]?.details;
  if (digest && last?.digest === digest) {
    return {
      source,
      kind: options.as,
      ...(last.size as Pick<Changes, "unit" | "total">),
      added: 0,
      changed: 0,
      removed: 0,
      notes: [],
    };
  }
  draft.progress(`Reading ${inputs.join(", ")}`);
  const { importer } = (await import(IMPORTERS[options.as])) as { importer: Importer };
  const changes = await importer(draft, inputs, source, options);
  draft.annotate(name, { digest, size: { unit: changes.unit, total: changes.total } });
  return { source, kind: options.as, ...changes };
}

export async function importInto(draft: Draft, inputs: string[], options: ImportOptions): Promise<ImportReport[]> {
  const { as = "catalogue", source } = options;
  if (!SOURCE_KINDS.includes(as)) throw new TagloomError("usage", `--as must be one of ${SOURCE_KINDS.join(", ")}.`);
  const reports: ImportReport[] = [];
  // Files with one name, such as the openapi.json of several folders, make one source rather than replace each other.
  for (const [name, paths] of groupBy(inputs, (input) => (source ? sourceName(source) : defaultSourceName(input)))) {
    reports.push(await importSource(draft, paths, name, { ...options, as }));
  }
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
      const reports = await importInto(draft, inputs, options);
      await refreshView(draft);
      return reports;
    },
    { creates: true },
  );
}
