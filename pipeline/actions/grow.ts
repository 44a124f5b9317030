import type { IsAKind } from "../decisions/decision.js";
import { readConcepts } from "../graphs/concepts.js";
import { readAssertions, readHierarchy } from "../graphs/edges.js";
import { pairKey } from "../learner/ontology.js";
import { runStages } from "../stages/runner/runner.js";
import type { Project } from "../store/project.js";
import { applySettings } from "./settings.js";

export interface MachineEdge {
  child: string;
  parent: string;
  kind: IsAKind;
  probability?: number;
  /** Whether the child is machine-made too. */
  isNew: boolean;
}

const DEFAULT_THRESHOLD = 0.6;

/**
 * Turns the user-less mode on, or off with null, and gives the edges that it adds to the taxonomy, surest first.
 * The project remembers it, and each `run` grows the taxonomy afresh.
 */
export function grow(project: Project, threshold?: number | null): Promise<MachineEdge[]> {
  return project.change(async (draft) => {
    await applySettings(draft, {
      grow: threshold === undefined ? (draft.graphs.settings.grow ?? DEFAULT_THRESHOLD) : threshold,
    });
    await runStages(draft);
    const [concepts, { edges }] = await Promise.all([readConcepts(draft.graphs), readHierarchy(draft.graphs)]);
    const grown = new Set((await readAssertions(draft.graphs, "learned:grown")).map(pairKey));
    return edges
      .filter((edge) => edge.origin === "machine" && grown.has(pairKey(edge)))
      .map(({ child, parent, kind, probability }) => ({
        child: concepts.labelOf(child),
        parent: concepts.labelOf(parent),
        kind,
        probability,
        isNew: concepts.get(child)?.origin === "machine",
      }))
      .sort((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  });
}
