import { defineCommand } from "../command.js";
import { amount, flag } from "../options.js";
import { progress } from "../output.js";
import { describeProgress, describeProposal, PROPOSAL_OPTIONS, TYPE_OPTION } from "../proposal-output.js";

export default defineCommand({
  command: "proposals",
  describe: "List what to decide next: parents, merges, links, tags and new terms",
  options: (yargs) =>
    yargs.options({
      top: amount("How many, whatever the default threshold (default 20)"),
      ...PROPOSAL_OPTIONS,
      ...TYPE_OPTION,
      store: flag("Also keep the default learner's is-a proposals as RDF, until the next change"),
    }),
  async run({ top, threshold, learner, type, concept, machineMade, store }, { project, show }) {
    const { proposals, storeProposals } = await import("../../actions/proposals.js");
    const source = store ? await storeProposals(project) : project;
    const found = await proposals(source, {
      top,
      threshold,
      learner,
      type,
      concept,
      machineMade,
      onProgress: progress,
    });
    const { reviewProgress } = await import("../../actions/review.js");
    const reviewed = describeProgress(await reviewProgress(source));
    show(found, (all) => {
      if (all.length)
        return [
          ...all.flatMap((one) => [...describeProposal(one, 1), ""]),
          ...reviewed,
          "`tagloom review` decides them with one key each.",
        ];
      const isCut = !machineMade && (threshold ? true : top === undefined && threshold === undefined);
      return isCut
        ? "No proposal is above the threshold. `--threshold 0` shows the weaker ones."
        : "There is nothing to propose. Proposals need concepts to hang terms under, and tags or texts that name them.";
    });
  },
});
