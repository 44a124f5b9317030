import { defineCommand } from "../command.js";
import { text } from "../options.js";
import { count, progress } from "../output.js";
import { FILTER_OPTIONS } from "../setting-options.js";
import { warnIfStale } from "../staleness.js";

export default defineCommand({
  command: "publish",
  describe: "Write the catalogue, taxonomy, topics and links as a static site",
  options: (yargs) =>
    yargs.options({
      base: text("The site's address, such as https://apis.example.org/"),
      out: { ...text("The folder to write"), default: "site" },
      title: text("The site's name (default: the scheme's title)"),
      ...FILTER_OPTIONS,
    }),
  async run({ base, out, title, hide, unhide }, { project, show }) {
    const { changeFilter } = await import("../../actions/public-view.js");
    const { publish } = await import("../../server/publish/publish.js");
    await changeFilter(project, { hide, unhide });
    progress("Writing the site");
    show(await publish(project, { base, out, title }), (report) => [
      `Wrote ${count(report.files, "file")} to ${report.folder}, for ${report.base}`,
      `  ${count(report.apis, "API")}, ${count(report.concepts, "concept")} and ${count(report.topics, "topic")}`,
      ...(report.hiddenApis ? [`  ${count(report.hiddenApis, "API")} hidden by the filter`] : []),
    ]);
    await warnIfStale(project);
  },
});
