import { checked, wholeNumber } from "../ranges.js";
import { withStages } from "../stages/runner/runner.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { Proposal } from "../trained/proposals/proposal.js";
import { explained, type ProposalOptions, rankedCandidates } from "../trained/proposals/queue.js";

export type { Proposal, ProposalOptions };

const DEFAULT_TOP = 20;

/** What to decide next, given every decision so far. */
export async function proposals(project: Readable, options: ProposalOptions = {}): Promise<Proposal[]> {
  const top = checked(wholeNumber(1), options.top ?? DEFAULT_TOP, "--top");
  const skipped = new Set(options.skip);
  const shown: Proposal[] = [];
  for (const candidate of await rankedCandidates(await project.read(), options)) {
    if (!skipped.has(candidate.id) && shown.push(await explained(candidate)) === top) break;
  }
  return shown;
}

/** Writes the is-a proposals above the default threshold to the graph "proposals", and gives that revision. */
export function storeProposals(project: Project): Promise<Graphs> {
  return withStages(project, ["proposals"]);
}
