import { defineCommand } from "../command.js";
import { flag } from "../options.js";

export default defineCommand({
  command: "repair",
  describe: "Rebuild graphs whose files are damaged",
  options: (yargs) =>
    yargs.option("drop-sources", flag("Also take out damaged sources and decisions, which cannot be rebuilt")),
  async run({ dropSources }, { project, show }) {
    const { repair } = await import("../../actions/repair.js");
    show(await repair(project, { dropSources }), ({ rebuilt, removed }) =>
      rebuilt.length + removed.length
        ? [...rebuilt.map((name) => `Rebuilt ${name}`), ...removed.map((name) => `Removed ${name}`)]
        : "Nothing is damaged.",
    );
  },
});
