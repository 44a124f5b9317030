import { defineCommand } from "../command.js";
import { describeDecisions } from "../decision-output.js";
import { flag, text } from "../options.js";

export default defineCommand({
  command: "undo [ids..]",
  describe: "Take back the last command's decisions, or chosen ones",
  options: (yargs) =>
    yargs
      .positional("ids", { type: "string", array: true, describe: "Ids, as `decisions` lists them" })
      .options({ batch: text("All decisions of this batch"), agents: flag("All that agents have decided") }),
  async run({ ids, batch, agents }, { project, show }) {
    const { undo } = await import("../../actions/decide.js");
    show(await undo(project, ids, { batch, agents }), (rows) => describeDecisions(rows, "Undone: "));
  },
});
