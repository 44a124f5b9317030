import type { Readable } from "../store/graphs.js";
import { type HeldOutReport, heldOutReport } from "../suggest/held-out.js";
import { TAGGED_GRAPHS } from "../trained/suggester-inputs.js";
import { readTaggedCatalogue } from "../trained/tagged-catalogue.js";

/**
 * How well tags are suggested for a fifth of the project's APIs, by a model trained on the rest.
 * Undefined when fewer than 10 APIs have tags.
 */
export async function suggestionQuality(project: Readable): Promise<HeldOutReport | undefined> {
  const graphs = await project.read();
  return graphs.remember("suggestion-quality", { reads: TAGGED_GRAPHS, persist: true }, async (inputs) => {
    const { apis, tagging } = await readTaggedCatalogue(inputs);
    return heldOutReport(apis, tagging);
  });
}
