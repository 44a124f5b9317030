import { DEFAULT_PROJECT, defineCommand } from "../command.js";
import { IMPORT_OPTIONS, importOptionsOf, inputsOf } from "../import-options.js";
import { shellWord } from "../output.js";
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
    const { run } = await import("../../actions/run.js");
    const options = { ...importOptionsOf(args), inputs: inputsOf(args.inputs), settings: settingChangesOf(args) };
    const projectOption = args.project === DEFAULT_PROJECT ? "" : ` --project ${shellWord(args.project)}`;
    show(await run(project, options), (report) => describeRun(report, projectOption));
  },
});
