import { DEFAULT_PROJECT, defineCommand } from "../command.js";
import { IMPORT_OPTIONS, importOptionsOf, inputsOf } from "../import-options.js";
import { flag } from "../options.js";
import { shellWord } from "../output.js";
import { describeRun } from "../run-summary.js";
import { SETTING_OPTIONS, settingChangesOf } from "../setting-options.js";

export default defineCommand({
  command: "run [inputs..]",
  describe: "Import, then bring the taxonomy, topics and links up to date",
  options: (yargs) =>
    yargs
      .positional("inputs", { type: "string", array: true, describe: "Files, folders, globs, or - for standard input" })
      .option("regroup", flag("Build the tree afresh, where a run otherwise keeps its branches"))
      .options(SETTING_OPTIONS)
      .options(IMPORT_OPTIONS),
  async run(args, { project, show }) {
    const { run } = await import("../../actions/run.js");
    const options = { ...importOptionsOf(args), inputs: inputsOf(args.inputs), settings: settingChangesOf(args) };
    const projectOption = args.project === DEFAULT_PROJECT ? "" : ` --project ${shellWord(args.project)}`;
    show(await run(project, { ...options, regroup: args.regroup }), (report) => describeRun(report, projectOption));
  },
});
