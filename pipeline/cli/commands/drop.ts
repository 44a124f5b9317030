import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "drop <concept>",
  describe: "Take a concept out of the taxonomy",
  options: (yargs) => yargs.positional("concept", named("A label or an IRI")).options(REVIEWER_OPTION),
  run: (args, session) => editAndShow({ edit: "drop", concept: args.concept }, args, session),
});
