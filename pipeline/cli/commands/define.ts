import { defineCommand } from "../command.js";
import { editAndShow, LANGUAGE_OPTION, named, REVIEWER_OPTION } from "../decision-output.js";

export default defineCommand({
  command: "define <concept> <text>",
  describe: "Give a concept a definition",
  options: (yargs) =>
    yargs
      .positional("concept", named("A label or an IRI"))
      .positional("text", named('The definition, or "" to remove it'))
      .options({ ...LANGUAGE_OPTION, ...REVIEWER_OPTION }),
  run: ({ concept, text, language, ...args }, session) =>
    editAndShow({ edit: "define", concept, text, language }, args, session),
});
