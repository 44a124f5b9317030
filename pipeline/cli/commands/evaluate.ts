import { defineCommand } from "../command.js";

export default defineCommand({
  command: "evaluate",
  describe: "Measure the quality of the topics",
  options: (yargs) => yargs.option("by-tag", { type: "boolean", default: false, describe: "List every tag's figures" }),
  async run({ byTag }, { project, show }) {
    const { evaluateTopics } = await import("../../stages/actions/evaluate.js");
    const { describeComparison } = await import("../evaluation-text.js");
    show({ topics: (await evaluateTopics(project)) ?? null }, ({ topics }) =>
      topics ? describeComparison(topics, byTag) : "No topics to evaluate: they need described, tagged APIs.",
    );
  },
});
