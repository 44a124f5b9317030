import { defineCommand } from "../command.js";
import { editAndShow, named, REVIEWER_OPTION } from "../decision-output.js";
import { flag } from "../options.js";

export default defineCommand({
  command: "relate <concept> <other>",
  describe: "Mark two concepts as related",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("other", named("A concept that is neither above nor under it"))
      .options({ remove: flag("They are not related"), ...REVIEWER_OPTION }),
  run: ({ concept, other, remove, ...args }, session) =>
    editAndShow({ edit: remove ? "unrelate" : "relate", concept, other }, args, session),
});
