import { defineCommand } from "../command.js";
import { editAndShow, IS_A_KIND_OPTION, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "move <concept> [parent]",
  describe: "Put a concept under another, or at the top",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("parent", { type: "string", describe: "Its only parent from now on" })
      .options(IS_A_KIND_OPTION)
      .options(REVIEWER_OPTION),
  run: (args, session) =>
    editAndShow({ edit: "move", concept: args.concept, parent: args.parent, kind: args.kind }, args, session),
});
