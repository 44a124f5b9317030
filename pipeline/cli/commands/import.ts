import { TagloomError } from "../../errors.js";
import { defineCommand } from "../command.js";
import { describeImport, IMPORT_OPTIONS, importOptionsOf, inputsOf } from "../import-options.js";

export default defineCommand({
  command: "import [inputs..]",
  describe: "Add or replace a source",
  options: (yargs) =>
    yargs
      .positional("inputs", { type: "string", array: true, describe: "Files, folders, globs, or - for standard input" })
      .options(IMPORT_OPTIONS),
  async run(args, { project, show }) {
    const inputs = inputsOf(args.inputs);
    if (inputs.length === 0) throw new TagloomError("usage", "Name something to import: tagloom import FILE");
    const { importSources } = await import("../../actions/import.js");
    show(await importSources(project, inputs, importOptionsOf(args)), (reports) => reports.flatMap(describeImport));
  },
});
