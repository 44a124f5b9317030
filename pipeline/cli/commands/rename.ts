import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "rename <concept> <label>",
  describe: "Give a concept another preferred label",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("label", named("The new label"))
      .options(REVIEWER_OPTION),
  run: (args, session) => editAndShow({ edit: "rename", concept: args.concept, label: args.label }, args, session),
});
