import { checked, PROBABILITY } from "../ranges.js";
import type { Project } from "../store/project.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import { explained, type LazyProposal } from "../trained/proposals/proposal.js";
import { readRound } from "../trained/ranking.js";
import { type DecideReport, decideIn } from "./decide.js";
import { type ProposalOptions, proposalQueue } from "./proposals.js";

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
  const { reviewer, machineMade } = options;
  return project.change(async (draft) => {
    const { ontology, rejected } = await readRound(draft.graphs);
    const hierarchy = new Hierarchy(ontology.edges);
    const taken = new Map<LazyProposal, Edge>();
    let others = 0;
    const asked: ProposalOptions = { ...options, type: ["is-a", "same", "concept"], threshold: probability };
    for await (const proposal of proposalQueue(draft.graphs, { ...asked, onProgress: draft.progress })) {
      const { type, standing, childIri: child = proposal.child, parentIri: parent = "" } = proposal;
      if (type !== "is-a") others += Number(!standing);
      // Two edges can imply a rejected pair together, though neither does alone.
      else if (machineMade || (proposal.isOpen && hierarchy.isOpen({ child, parent }, rejected))) {
        hierarchy.add({ child, parent });
        taken.set(proposal, { child, parent });
      }
    }
    const needed = [...taken].filter(([, edge]) => !hierarchy.isRedundant(edge));
    const rulings = await Promise.all(needed.map(async ([proposal]) => (await explained(proposal)).ruling));
    const report = await decideIn(draft, rulings, { reviewer });
    if (others)
      report.warnings.push(
        `Synonyms and new concepts are not accepted in bulk. ${others} of them wait for \`tagloom review\`.`,
      );
    return report;
  });
}
