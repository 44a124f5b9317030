import { previewCatalogue } from "../../stages/actions/preview.js";
import type { RetrainOptions, RetrainReport } from "../../stages/actions/retrain.js";
import type { SourceKind } from "../../stages/actions/sources.js";
import { openProject } from "../../store/project.js";

/** How another process opens the server's project. */
export interface ProjectAddress {
  folder: string;
  references?: boolean;
}

/** Work that is too long for the server's own thread. */
export const TASKS = {
  preview: previewCatalogue,

  async retrain({ folder, references }: ProjectAddress, options: RetrainOptions): Promise<RetrainReport> {
    const onProgress = (step: string) => process.send?.({ step });
    const project = openProject(folder, { references, onProgress });
    const { retrain } = await import("../../stages/actions/retrain.js");
    const { proposals } = await import("../../stages/actions/proposals.js");
    const report = await retrain(project, options);
    // The evidence is cached on disk, so the server finds the queue ready.
    await proposals(project, { top: 1, onProgress });
    return report;
  },

  async remove({ folder, references }: ProjectAddress, name: string, kind: SourceKind): Promise<void> {
    const { removeSource } = await import("../../stages/actions/sources.js");
    await removeSource(openProject(folder, { references }), name, kind);
  },
};
