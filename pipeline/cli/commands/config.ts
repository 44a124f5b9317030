import { defineCommand } from "../command.js";
import { describeSettings } from "../run-summary.js";
import { SETTING_OPTIONS, settingChangesOf } from "../setting-options.js";

export default defineCommand({
  command: "config",
  describe: "Show or change the project's settings",
  options: (yargs) => yargs.options(SETTING_OPTIONS),
  async run(args, { project, show }) {
    const changes = { ...settingChangesOf(args), references: args.references };
    if (Object.values(changes).every((value) => value === undefined))
      return show((await project.read()).settings, describeSettings);
    const { configure } = await import("../../actions/settings.js");
    show(await configure(project, changes), describeSettings);
  },
});
