import { defineCommand } from "../command.js";
import { describeDecisions } from "../decision-output.js";

export default defineCommand({
  command: "undo [ids..]",
  describe: "Take back the last command's decisions, or chosen ones",
  options: (yargs) =>
    yargs.positional("ids", { type: "string", array: true, describe: "Ids, as `decisions` lists them" }),
  async run({ ids }, { project, show }) {
    const { undo } = await import("../../actions/decide.js");
    show(await undo(project, ids), (rows) => describeDecisions(rows, "Undone. "));
  },
});
