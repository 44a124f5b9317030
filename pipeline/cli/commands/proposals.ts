import { defineCommand } from "../command.js";
import { amount, flag } from "../options.js";
import { progress } from "../output.js";
import { describeProposal, PROPOSAL_OPTIONS } from "../proposal-output.js";

export default defineCommand({
  command: "proposals",
  describe: "List what to decide next: parents, new terms and synonyms",
  options: (yargs) =>
    yargs.options({
      top: amount("How many, whatever the default threshold (default 20)"),
      ...PROPOSAL_OPTIONS,
      store: flag("Also keep the default learner's is-a proposals as RDF, until the next change"),
    }),
  async run({ top, threshold, learner, concept, machineMade, store }, { project, show }) {
    const { proposals, storeProposals } = await import("../../actions/proposals.js");
    const source = store ? await storeProposals(project) : project;
    const found = await proposals(source, { top, threshold, learner, concept, machineMade, onProgress: progress });
    show(found, (all) => {
      if (all.length)
        return [
          ...all.flatMap((one) => [...describeProposal(one, 1), ""]),
          "`tagloom review` decides them with one key each.",
        ];
      const isCut = !machineMade && (threshold ? true : top === undefined && threshold === undefined);
      return isCut
        ? "No proposal is above the threshold. `--threshold 0` shows the weaker ones."
        : "There is nothing to propose. Proposals need concepts to hang terms under, and tags or texts that name them.";
    });
  },
});
