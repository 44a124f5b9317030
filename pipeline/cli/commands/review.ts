import { TagloomError } from "../../errors.js";
import { defineCommand } from "../command.js";
import { REVIEWER_OPTION } from "../decision-output.js";
import { progress } from "../output.js";
import { PROPOSAL_OPTIONS, TYPE_OPTION } from "../proposal-output.js";

export default defineCommand({
  command: "review",
  describe: "Decide proposals in the terminal, one key each",
  options: (yargs) =>
    yargs.options({
      ...PROPOSAL_OPTIONS,
      ...TYPE_OPTION,
      ...REVIEWER_OPTION,
    }),
  async run({ threshold, learner, type, concept, machineMade, reviewer }, { project }) {
    if (!process.stdin.isTTY) {
      throw new TagloomError(
        "usage",
        "`review` needs a terminal. In a script, use `proposals --json` and `decide FILE`.",
      );
    }
    const { Review } = await import("../review-loop.js");
    const options = { threshold, learner, type, concept, machineMade, reviewer, onProgress: progress };
    await new Review(project, { input: process.stdin, output: process.stdout }, options).run();
  },
});
