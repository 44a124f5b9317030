import { conceptsOf, type Passage, type Reference } from "../decisions/decision.js";
import { readConcepts } from "../graphs/concepts.js";
import { readDecisions } from "../graphs/decisions.js";
import type { Readable } from "../store/graphs.js";
import { rowOf } from "./decisions.js";

/** The passages that accepted decisions about a concept rest on, each with its decision in words. */
export async function passagesOf(project: Readable, name: string): Promise<(Passage & { summary: string })[]> {
  const graphs = await project.read();
  const [concepts, decisions] = await Promise.all([readConcepts(graphs), readDecisions(graphs)]);
  const concept = concepts.require(name);
  return decisions.flatMap((decision) => {
    if (!decision.passage || decision.verdict !== "accept") return [];
    const isAbout = concepts.resolve(conceptsOf<Reference>(decision)[0]) === concept;
    return isAbout ? [{ ...decision.passage, summary: rowOf(decision).summary }] : [];
  });
}
