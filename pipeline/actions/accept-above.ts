import { checked, PROBABILITY } from "../ranges.js";
import type { Project } from "../store/project.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { explained, type ProposalOptions, rankedCandidates } from "../trained/proposals/queue.js";
import { readRanking } from "../trained/ranking.js";
import { type DecideReport, decideIn } from "./decide.js";

export interface AcceptAboveOptions extends Pick<ProposalOptions, "learner" | "concept" | "machineMade"> {
  reviewer?: string;
}

/** Accepts every is-a proposal above a probability, less those that the others imply, as one batch for `undo`. */
export async function acceptAbove(
  project: Project,
  probability: number,
  options: AcceptAboveOptions = {},
): Promise<DecideReport> {
  checked(PROBABILITY, probability, "--above");
  const { reviewer, learner = "logistic" } = options;
  return project.change(async (draft) => {
    const likely = [
      ...(await rankedCandidates(draft.graphs, { ...options, threshold: probability, onProgress: draft.progress })),
    ];
    const { ontology, rejected } = (await readRanking(draft.graphs, learner)).round;
    const hierarchy = new Hierarchy(ontology.edges);
    const taken = likely.filter(({ pair }) => {
      // Two edges can imply a rejected pair together, though neither does alone.
      if (!pair || !(options.machineMade || hierarchy.isOpen(pair, rejected))) return false;
      hierarchy.add(pair);
      return true;
    });
    const needed = taken.filter(({ pair }) => pair && !hierarchy.isRedundant(pair));
    const rulings = await Promise.all(needed.map(async (candidate) => (await explained(candidate)).ruling));
    const report = await decideIn(draft, rulings, { reviewer });
    const others = likely.filter(({ pair }) => !pair).length;
    if (others)
      report.warnings.push(
        `Synonyms and new concepts are not accepted in bulk. ${others} of them wait for \`tagloom review\`.`,
      );
    return report;
  });
}
