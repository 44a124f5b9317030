import { staleStages } from "../stages/runner/runner.js";
import type { Audience } from "../store/folder/manifest.js";
import type { Readable } from "../store/graphs.js";
import type { Settings } from "../store/settings.js";
import { type Overview, overview } from "./overview.js";
import { type Source, sourcesOf } from "./sources.js";

export interface Status extends Overview {
  sources: Source[];
  settings: Settings;
  graphs: { name: string; audience: Audience; triples: number }[];
  /** The stages that wait for `run`. */
  stale: string[];
}

/** What a project holds. It throws if a file is damaged. */
export async function status(project: Readable): Promise<Status> {
  const graphs = await project.read();
  await graphs.verify();
  return {
    ...(await overview(graphs)),
    sources: sourcesOf(graphs),
    settings: graphs.settings,
    graphs: graphs.entries().map(({ name, audience, triples }) => ({ name, audience, triples })),
    stale: staleStages(graphs),
  };
}
