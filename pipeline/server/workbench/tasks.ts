import type { Preparation } from "../../actions/prepare.js";
import type { Preview } from "../../actions/preview.js";
import type { RetrainOptions, RetrainReport } from "../../actions/retrain.js";
import type { SourceKind } from "../../actions/sources.js";
import type { ReadOptions } from "../../catalogue/read-catalogue.js";
import { openProject } from "../../store/project.js";

/** How another process opens the server's project. */
export interface ProjectAddress {
  folder: string;
  references?: boolean;
}

/** Work that is too long for the server's own thread. Each task has a process to itself, and loads only what it needs. */
export const TASKS = {
  async preview(path: string, options: ReadOptions): Promise<Preview> {
    const { previewCatalogue } = await import("../../actions/preview.js");
    return previewCatalogue(path, options);
  },

  async retrain({ folder, references }: ProjectAddress, options: RetrainOptions): Promise<RetrainReport> {
    const onProgress = (step: string) => process.send?.({ step });
    const project = openProject(folder, { references, onProgress });
    const { retrain } = await import("../../actions/retrain.js");

    const report = await retrain(project, options);
    onProgress("Reading the texts for proposals");
    await TASKS.prepare({ folder, references }, "evidence");
    return report;
  },

  async prepare({ folder, references }: ProjectAddress, name: Preparation): Promise<void> {
    const { prepare } = await import("../../actions/prepare.js");
    await prepare(await openProject(folder, { references }).read(), name);
  },

  async remove({ folder, references }: ProjectAddress, name: string, kind: SourceKind): Promise<void> {
    const { removeSource } = await import("../../actions/sources.js");
    await removeSource(openProject(folder, { references }), name, kind);
  },
};
