import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "tag <api> <concept>",
  describe: "Put a tag on an API",
  options: (yargs) =>
    yargs
      .positional("api", named("An id, a name or an IRI"))
      .positional("concept", named("A label or an IRI"))
      .options(REVIEWER_OPTION),
  run: (args, session) => editAndShow({ edit: "tag", api: args.api, concept: args.concept }, args, session),
});
