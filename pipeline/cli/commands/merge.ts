import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "merge <concept> <into>",
  describe: "Merge a concept into another",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("into", named("The concept that stays"))
      .options(REVIEWER_OPTION),
  run: (args, session) => editAndShow({ edit: "merge", concept: args.concept, into: args.into }, args, session),
});
