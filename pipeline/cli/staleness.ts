import type { Project } from "../store/project.js";
import { warn } from "./output.js";

/** Says so, on standard error, when topics and learned edges lag behind the sources and decisions. */
export async function warnIfStale(project: Project): Promise<void> {
  const { staleStages } = await import("../stages/runner/runner.js");
  if (staleStages(await project.read()).length) warn("Note: topics, links and learned edges wait for `tagloom run`.");
}
