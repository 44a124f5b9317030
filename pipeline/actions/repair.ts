import { TagloomError } from "../errors.js";
import { forget, hasRun, refreshView, runStages } from "../stages/runner/runner.js";
import { STAGES } from "../stages/runner/stage-list.js";
import type { GraphEntry } from "../store/folder/manifest.js";
import { covers, type Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";

export interface RepairReport {
  /** Derived graphs that were damaged, and are whole again. */
  rebuilt: string[];
  /** Damaged sources that were taken out, to be imported again. */
  removed: string[];
}

/** The graphs whose files are missing or are not as they were written. */
async function damagedGraphs(graphs: Graphs): Promise<GraphEntry[]> {
  const damaged: GraphEntry[] = [];
  for (const entry of graphs.entries()) if (!(await graphs.services.files.isIntact(entry))) damaged.push(entry);
  return damaged;
}

const stageOf = (name: string) => STAGES.find((stage) => name in stage.writes || name === `provenance:${stage.name}`);

/** Rebuilds damaged derived graphs. What a person gave cannot be rebuilt, and goes only with `dropSources`. */
export function repair(project: Project, { dropSources = false } = {}): Promise<RepairReport> {
  return project.change(
    async (draft) => {
      const damaged = await damagedGraphs(draft.graphs);
      // The record of the last changes can only be let go.
      const sources = damaged.filter(({ name }) => !stageOf(name) && name !== "changes");
      if (sources.length && !dropSources) {
        const files = sources.map(({ name, hash }) => `${name} (graphs/${hash}.nq)`).join(", ");
        const loss = sources.some(({ name }) => covers("decisions", name))
          ? "lose those decisions"
          : "import them again";
        throw new TagloomError(
          "project",
          `These damaged graphs cannot be rebuilt: ${files}. Restore their files from a backup, or pass --drop-sources and ${loss}.`,
        );
      }
      const ranBefore = hasRun(draft.graphs);
      for (const { name } of damaged) {
        const stage = stageOf(name);
        if (stage) forget(stage, draft);
        else draft.drop(name);
        // The catalogue's next import must not be skipped as unchanged.
        if (covers("columns", name)) draft.annotate(name.replace("columns", "catalogue"), { digest: undefined });
      }
      await (ranBefore && damaged.length ? runStages(draft) : refreshView(draft));
      return {
        rebuilt: damaged.filter(({ name }) => stageOf(name)).map(({ name }) => name),
        removed: sources.map(({ name }) => name),
      };
    },
    { repairs: true },
  );
}
