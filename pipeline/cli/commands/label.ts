import { defineCommand } from "../command.js";
import { editAndShow, LANGUAGE_OPTION, named, REVIEWER_OPTION } from "../decision-output.js";
import { flag } from "../options.js";

export default defineCommand({
  command: "label <concept> <label>",
  describe: "Give a concept a synonym, or its name in another language",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("label", named("The label"))
      .options({
        ...LANGUAGE_OPTION,
        preferred: flag("It is the concept's name in that language"),
        remove: flag("Take the label off"),
        ...REVIEWER_OPTION,
      }),
  run: ({ concept, label, language, preferred, remove, ...args }, session) =>
    editAndShow({ edit: remove ? "unlabel" : "label", concept, label, language, preferred }, args, session),
});
