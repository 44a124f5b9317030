import { defineCommand } from "../command.js";
import { named, REVIEWER_OPTION, showRecorded } from "../decision-output.js";
import { READ_OPTIONS } from "../import-options.js";
import { flag } from "../options.js";

export default defineCommand({
  command: "decide <file>",
  describe: "Record an edited outline or a file of verdicts, all or none",
  options: (yargs) =>
    yargs
      .positional(
        "file",
        named(
          "From `taxonomy --outline`, or tab-separated rows: child, parent, accept or reject, and an optional kind",
        ),
      )
      .nargs("file", 1)
      .options({
        "dry-run": flag("List what would be recorded, and record nothing"),
        ...REVIEWER_OPTION,
        encoding: READ_OPTIONS.encoding,
      }),
  async run({ file, reviewer, encoding, dryRun }, session) {
    const { decideFile } = await import("../../actions/verdicts.js");
    showRecorded(await decideFile(session.project, file, { reviewer, encoding, dryRun }), session, dryRun);
  },
});
