import { defineCommand } from "../command.js";
import { amount, flag, text } from "../options.js";

const LISTED = 50;

export default defineCommand({
  command: "changes",
  describe: "Name what the last import or run changed",
  options: (yargs) =>
    yargs.options({
      format: { ...text("How to print it"), choices: ["text", "markdown", "json"] as const, default: "text" },
      top: amount(`The most names in a list (${LISTED}; JSON has all)`),
      all: flag("List every name"),
    }),
  async run({ format, top, all }, { project, json, show }) {
    const { changes } = await import("../../actions/changes.js");
    const { changesAsMarkdown, changesAsText } = await import("../../actions/changes/wording.js");
    const found = await changes(project, { top: top ?? (all || json || format === "json" ? undefined : LISTED) });
    if (format === "json") show(found, (value) => JSON.stringify(value, null, 2));
    else show(found, format === "markdown" ? changesAsMarkdown : changesAsText);
  },
});
