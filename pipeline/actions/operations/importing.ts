import { z } from "zod";
import { packageFile } from "../../package-files.js";
import { staleStages } from "../../stages/runner/runner.js";
import { changes } from "../changes.js";
import { overview } from "../overview.js";
import { previewCatalogue } from "../preview.js";
import { filterState } from "../public-view.js";
import { importAndRun, type RunOptions } from "../run.js";
import { configure } from "../settings.js";
import { defaultSourceName, removeSource, SOURCE_KINDS, sourcesOf } from "../sources.js";
import { nothing, operation, top } from "./operation.js";

const sourceKind = z.enum(SOURCE_KINDS);

const file = z.strictObject({
  upload: z.string(),
  options: z
    .strictObject({
      fields: z
        .object({
          id: z.string(),
          name: z.string(),
          description: z.string(),
          tags: z.string().or(z.array(z.string())),
          url: z.string(),
        })
        .partial(),
      skipInvalid: z.boolean(),
      tagSeparator: z.string(),
      encoding: z.string(),
      recordsAt: z.string(),
      sheet: z.string().or(z.int()),
    })
    .partial(),
});

/** The project's sources, and runs. */
export const IMPORTING = {
  status: operation({
    summary: "List the sources, and tell whether a run is due",
    access: "owner",
    input: nothing,
    async run(_, { view }) {
      const graphs = await view.read();
      const sources = sourcesOf(graphs);
      const isEmpty = sources.length === 0 && !graphs.has("decisions");
      const isStale = graphs.manifest.revision > 0 && staleStages(graphs).length > 0;
      const { idleRules } = await filterState(graphs);
      return { isEmpty, isStale, idleRules, sources, topics: graphs.settings.topics };
    },
  }),
  overview: operation({
    summary: "Give the project's size in figures",
    access: "owner",
    input: nothing,
    run: (_, { view }) => overview(view),
  }),
  preview: operation({
    summary: "Show how a file would be read",
    access: "owner",
    lane: "alone",
    input: file,
    run: ({ upload, options }, { view, uploaded }) => previewCatalogue(uploaded(upload), options, view),
  }),
  sourceName: operation({
    summary: "Give the name of the source that a file would be",
    access: "owner",
    input: z.strictObject({ upload: z.string() }),
    run: async ({ upload }, { uploaded }) => defaultSourceName(uploaded(upload)),
  }),
  changes: operation({
    summary: "Name what the last import or run changed",
    access: "owner",
    input: z.strictObject({ top: top(100_000) }),
    run: (options, { view }) => changes(view, options),
  }),
  run: operation({
    summary: "Import files, and bring every stage up to date",
    access: "write",
    lane: "alone",
    input: z.strictObject({
      files: z.array(file.extend({ as: sourceKind, source: z.string().optional() })).default([]),
      withExample: z.boolean().optional(),
      topics: z.int().min(1).nullish(),
      regroup: z.boolean().optional(),
    }),
    async run({ files, withExample, topics, regroup }, { project, uploaded }) {
      const groups = files.map(
        ({ upload, options, ...rest }): RunOptions => ({ ...options, ...rest, inputs: [uploaded(upload)] }),
      );
      if (withExample) groups.push({ inputs: [packageFile("examples/public-apis.csv")] });
      const { imports, stages } = await importAndRun(project, groups, { settings: { topics }, regroup });
      const wasIdle = imports.length === 0 && stages.every(({ skipped }) => skipped);
      return { wasIdle, notes: [...imports, ...stages].flatMap(({ notes }) => notes) };
    },
  }),
  unhide: operation({
    summary: "Take a hiding rule back",
    access: "write",
    lane: "alone",
    input: z.strictObject({ rule: z.string() }),
    run: async ({ rule }, { project }) => void (await configure(project, { unhide: [rule] })),
  }),
  remove: operation({
    summary: "Remove a source",
    access: "write",
    lane: "alone",
    input: z.strictObject({ name: z.string(), kind: sourceKind }),
    run: ({ name, kind }, { project }) => removeSource(project, name, kind),
  }),
};
