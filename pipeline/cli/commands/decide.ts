import { defineCommand } from "../command.js";
import { named, REVIEWER_OPTION, showRecorded } from "../decision-output.js";
import { READ_OPTIONS } from "../import-options.js";

export default defineCommand({
  command: "decide <file>",
  describe: "Record a file of decisions, all or none",
  options: (yargs) =>
    yargs
      .positional("file", named("Tab-separated rows: child, parent, accept or reject, and an optional kind"))
      .nargs("file", 1)
      .options({ ...REVIEWER_OPTION, encoding: READ_OPTIONS.encoding }),
  async run({ file, reviewer, encoding }, session) {
    const { decideFile } = await import("../../actions/verdicts.js");
    showRecorded(await decideFile(session.project, file, { reviewer, encoding }), session);
  },
});
