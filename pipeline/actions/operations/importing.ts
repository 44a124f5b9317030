import { z } from "zod";
import { packageFile } from "../../package-files.js";
import { staleStages } from "../../stages/runner/runner.js";
import { overview } from "../overview.js";
import { previewCatalogue } from "../preview.js";
import { filterState } from "../public-view.js";
import { retrain } from "../retrain.js";
import { removeSource, SOURCE_KINDS, sourcesOf } from "../sources.js";
import { nothing, operation } from "./operation.js";

const sourceKind = z.enum(SOURCE_KINDS);

const file = z.strictObject({
  upload: z.string(),
  options: z
    .strictObject({
      fields: z.partialRecord(z.enum(["id", "name", "description", "tags", "url"]), z.string()),
      skipInvalid: z.boolean(),
      tagSeparator: z.string(),
      encoding: z.string(),
      recordsAt: z.string(),
      sheet: z.string(),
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
    run: ({ upload, options }, { uploaded }) => previewCatalogue(uploaded(upload), options),
  }),
  run: operation({
    summary: "Import files, and bring every stage up to date",
    access: "write",
    lane: "alone",
    input: z.strictObject({
      files: z.array(file.extend({ as: sourceKind })).default([]),
      withExample: z.boolean().optional(),
      topics: z.int().min(1).nullish(),
    }),
    run({ files, withExample, topics }, { project, uploaded }) {
      const imports = files.map(({ upload, as, options }) => ({ ...options, as, input: uploaded(upload) }));
      if (withExample) imports.push({ as: "catalogue", input: packageFile("examples/public-apis.csv") });
      return retrain(project, { imports, settings: { topics } });
    },
  }),
  remove: operation({
    summary: "Remove a source",
    access: "write",
    lane: "alone",
    input: z.strictObject({ name: z.string(), kind: sourceKind }),
    run: ({ name, kind }, { project }) => removeSource(project, name, kind),
  }),
};
