import { TagloomError } from "../errors.js";
import { runStages, type StageOutcome } from "../stages/runner/runner.js";
import type { Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { SettingChanges } from "../store/settings.js";
import { recordChanges } from "./changes/record.js";
import { importInto } from "./import.js";
import type { ImportOptions, ImportReport } from "./imports/importer.js";
import { type Overview, overview } from "./overview.js";
import { applySettings } from "./settings.js";
import { sourcesOf } from "./sources.js";
import { topicHeadlines } from "./topics.js";

export interface RunOptions extends ImportOptions {
  /** Imported first. */
  inputs?: string[];
  /** Remembered for later runs. */
  settings?: SettingChanges;
  /** Forgets the branches that earlier runs settled, and builds the tree afresh. */
  regroup?: boolean;
}

export interface RunReport extends Overview {
  imports: ImportReport[];
  stages: StageOutcome[];
  /** The merged topics, largest first. */
  topics: Awaited<ReturnType<typeof topicHeadlines>>;
}

function requireSomethingToRun(graphs: Graphs): void {
  if (sourcesOf(graphs).length || graphs.has("decisions")) return;
  throw new TagloomError("usage", "There is nothing to run yet. Name a catalogue: tagloom run FILE");
}

/** Like `run`, with each group of inputs read in its own way. */
export function importAndRun(
  project: Project,
  groups: Omit<RunOptions, "settings" | "regroup">[],
  { settings = {}, regroup }: Pick<RunOptions, "settings" | "regroup">,
): Promise<RunReport> {
  return project.change(
    async (draft) => {
      await applySettings(draft, settings);
      const before = draft.graphs;
      const imports: ImportReport[] = [];
      for (const { inputs = [], ...options } of groups) {
        const reports = await importInto(draft, inputs, options);
        const twice = reports.find((one) =>
          imports.some(({ kind, source }) => kind === one.kind && source === one.source),
        );
        if (twice) throw new TagloomError("usage", `Two files would both be the source "${twice.source}".`);
        imports.push(...reports);
      }
      requireSomethingToRun(draft.graphs);
      if (regroup) draft.drop("branches");
      const stages = await runStages(draft);
      if (imports.length || stages.some(({ skipped }) => !skipped)) await recordChanges(draft, before, imports, true);
      return { imports, stages, topics: await topicHeadlines(draft), ...(await overview(draft)) };
    },
    { creates: true },
  );
}

/** Imports the inputs, then brings every stage up to date. It commits once, at the end. */
export function run(project: Project, { settings, regroup, ...group }: RunOptions = {}): Promise<RunReport> {
  return importAndRun(project, [group], { settings, regroup });
}
