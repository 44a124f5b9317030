import type { Graphs } from "../store/graphs.js";
import { readAdvisor, readProspects } from "../trained/advisor.js";
import { readTextEvidence } from "../trained/learning.js";
import { readSettledTagging } from "../trained/settled-tagging.js";

const ofTexts = async () => ({ reads: ["documents", "catalogue"] });

const ofTags = async (graphs: Graphs) => ({
  reads: ["catalogue", "ontology"],
  key: (await readSettledTagging(graphs)).digest,
});

/** What takes seconds the first time and is then cached on disk, with what that cache depends on. */
const PREPARATIONS = {
  evidence: { inputsOf: ofTexts, compute: readTextEvidence },
  suggester: { inputsOf: ofTags, compute: readAdvisor },
  prospects: { inputsOf: ofTags, compute: readProspects },
};

export type Preparation = keyof typeof PREPARATIONS;

/** Fills a cache, unless that was done before. A server gives `elsewhere`, which has another process do the work. */
export async function prepare(graphs: Graphs, name: Preparation, elsewhere?: () => Promise<void>): Promise<void> {
  const { inputsOf, compute } = PREPARATIONS[name];
  await graphs.remember(`prepared-${name}`, { ...(await inputsOf(graphs)), persist: true }, async () => {
    await (elsewhere ? elsewhere() : compute(graphs));
    return true;
  });
}
