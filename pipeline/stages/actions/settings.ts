import type { Draft } from "../../store/draft.js";
import type { Project } from "../../store/project.js";
import { GraphWriter } from "../../store/rdf/graph-writer.js";
import { rebaseTriple } from "../../store/rdf/iris.js";
import { changeSettings, type SettingChanges, type Settings } from "../../store/settings.js";
import { hasRun, refreshView, runStages } from "../runner/runner.js";

/** A graph with every minted IRI moved under another base. */
export async function rebased(graphs: Draft["graphs"], name: string, base: string): Promise<GraphWriter> {
  const writer = new GraphWriter(name);
  await graphs.scanGraph(graphs.manifest.graphs[name], (triple) => writer.add(rebaseTriple(triple, graphs.base, base)));
  return writer;
}

export async function applySettings(draft: Draft, changes: SettingChanges): Promise<void> {
  const before = draft.graphs;
  const settings = changeSettings(before.settings, changes);
  draft.setSettings(settings);
  if (settings.base === before.base) return;
  for (const entry of before.entries()) {
    if (entry.attachment) continue;
    await draft.put(await rebased(before, entry.name, settings.base), entry.audience, { details: entry.details });
  }
}

/** Changes what the project remembers, and creates the project if there is none. A new base rewrites every minted IRI. */
export function configure(project: Project, changes: SettingChanges): Promise<Settings> {
  return project.change(
    async (draft) => {
      await applySettings(draft, changes);
      await (hasRun(draft.graphs) ? runStages(draft) : refreshView(draft));
      return draft.graphs.settings;
    },
    { creates: true },
  );
}
