import { conceptsOf, type Passage } from "../decisions/decision.js";
import { readReplay } from "../graphs/replay.js";
import { requireConcept } from "../graphs/tree.js";
import type { Readable } from "../store/graphs.js";
import { rowOf } from "./decisions.js";

/** The passages that accepted decisions about a concept rest on, each with its decision in words. */
export async function passagesOf(project: Readable, name: string): Promise<(Passage & { summary: string })[]> {
  const graphs = await project.read();
  const [concept, replay] = await Promise.all([requireConcept(graphs, name), readReplay(graphs)]);
  return replay.decisions.flatMap((decision) => {
    if (!decision.passage || decision.verdict !== "accept") return [];
    const isAbout = replay.iriOf(conceptsOf(decision)[0]) === concept.iri;
    return isAbout ? [{ ...decision.passage, summary: rowOf(decision).summary }] : [];
  });
}
