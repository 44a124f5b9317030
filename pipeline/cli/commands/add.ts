import { defineCommand } from "../command.js";
import { editAndShow, IS_A_KIND_OPTION, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "add <label> [parent]",
  describe: "Add a concept",
  options: (yargs) =>
    yargs
      .positional("label", named("Its label"))
      .positional("parent", { type: "string", describe: "Its parent" })
      .options(IS_A_KIND_OPTION)
      .options(REVIEWER_OPTION),
  run: (args, session) =>
    editAndShow({ edit: "add", label: args.label, parent: args.parent, kind: args.kind }, args, session),
});
