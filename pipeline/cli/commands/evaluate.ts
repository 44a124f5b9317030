import { defineCommand } from "../command.js";
import { progress } from "../output.js";

export default defineCommand({
  command: "evaluate [part]",
  describe: "Measure the quality of the topics and of tag suggestion",
  options: (yargs) =>
    yargs
      .positional("part", { choices: ["topics", "suggestions"] as const, describe: "Measure only this" })
      .option("by-tag", { type: "boolean", default: false, describe: "List every tag's topic figures" }),
  async run({ part, byTag }, { project, show }) {
    const report: Record<string, unknown> = {};
    const sections: string[][] = [];
    if (part !== "suggestions") {
      const { evaluateTopics } = await import("../../actions/evaluate.js");
      const { describeComparison } = await import("../evaluation-text.js");
      const comparison = await evaluateTopics(project);
      report.topics = comparison ?? null;
      sections.push(describeComparison(comparison, byTag));
    }
    if (part !== "topics") {
      const { suggestionQuality } = await import("../../actions/suggestion-quality.js");
      const { describeSuggestionQuality } = await import("../advice-output.js");
      progress("Testing tag suggestion");
      const quality = await suggestionQuality(project);
      report.suggestions = quality ?? null;
      sections.push(describeSuggestionQuality(quality));
    }
    show(report, () => sections.map((lines) => lines.join("\n")).join("\n\n"));
  },
});
