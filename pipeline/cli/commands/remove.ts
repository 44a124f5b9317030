import { defineCommand } from "../command.js";
import { IMPORT_OPTIONS } from "../import-options.js";

export default defineCommand({
  command: "remove <source>",
  describe: "Take a source out",
  options: (yargs) =>
    yargs
      .positional("source", {
        type: "string",
        demandOption: true,
        describe: "Its name, as `status` lists it, or its file",
      })
      .option("as", { choices: IMPORT_OPTIONS.as.choices, describe: "Its kind, if two sources share the name" }),
  async run({ source, as }, { project, show }) {
    const { removeSource } = await import("../../actions/sources.js");
    show(await removeSource(project, source, as), ({ name, kind }) => `Removed ${name} (${kind}).`);
  },
});
