import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "split <concept> <spelling>",
  describe: "Make one spelling of a concept a concept of its own",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("spelling", named("The spelling that means something else"))
      .options(REVIEWER_OPTION),
  run: (args, session) => editAndShow({ edit: "split", concept: args.concept, label: args.spelling }, args, session),
});
