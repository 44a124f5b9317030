import { defineCommand } from "../command.js";
import { IMPORT_OPTIONS, importOptionsOf, inputsOf } from "../import-options.js";
import { describeRun } from "../run-summary.js";
import { SETTING_OPTIONS, settingChangesOf } from "../setting-options.js";

export default defineCommand({
  command: "run [inputs..]",
  describe: "Import, then bring the taxonomy, topics and links up to date",
  options: (yargs) =>
    yargs
      .positional("inputs", { type: "string", array: true, describe: "Files, folders, globs, or - for standard input" })
      .options(SETTING_OPTIONS)
      .options(IMPORT_OPTIONS),
  async run(args, { project, show }) {
    const { run } = await import("../../stages/actions/run.js");
    const options = { ...importOptionsOf(args), inputs: inputsOf(args.inputs), settings: settingChangesOf(args) };
    show(await run(project, options), describeRun);
  },
});
