import { defineCommand } from "../command.js";
import { text } from "../options.js";
import { emit } from "../output.js";
import { FILTER_OPTIONS } from "../setting-options.js";
import { warnIfStale } from "../staleness.js";

export default defineCommand({
  command: "report",
  describe: "Write the overview, topics and figures as one HTML file",
  options: (yargs) =>
    yargs.options({
      out: { ...text("The file to write, or - for standard output"), default: "tagloom-report.html" },
      ...FILTER_OPTIONS,
    }),
  async run({ out, hide, unhide }, { project, show }) {
    const { changeFilter } = await import("../../actions/public-view.js");
    await changeFilter(project, { hide, unhide });
    const { report } = await import("../../actions/report.js");
    await emit([await report(project)], out);
    if (out !== "-") show({ file: out }, ({ file }) => `Wrote ${file}`);
    await warnIfStale(project);
  },
});
