import { defineCommand } from "../command.js";
import { showRecorded } from "../decision-output.js";
import { flag } from "../options.js";
import { emit, table } from "../output.js";

export default defineCommand({
  command: "decisions",
  describe: "List, export or import decisions",
  options: (yargs) =>
    yargs.options({
      agents: flag("List only those that agents made"),
      export: { type: "string", nargs: 1, describe: "Write them to a file that diffs well, or - for standard output" },
      import: { type: "string", nargs: 1, conflicts: "export", describe: "Add those of an exported file" },
    }),
  async run(args, session) {
    if (args.export !== undefined || args.import !== undefined) {
      const { exportDecisions, importDecisions } = await import("../../actions/decision-files.js");
      if (args.import === undefined) return emit([await exportDecisions(session.project)], args.export);
      return showRecorded(await importDecisions(session.project, args.import), session);
    }
    const { decisions } = await import("../../actions/decisions.js");
    session.show(await decisions(session.project, { agents: args.agents }), (rows) => {
      if (rows.length === 0) return "No decisions yet. Start with: tagloom review";
      const cells = rows.map(({ id, batch, sentence, orphaned, time, reviewer, agent }) => [
        id,
        batch,
        orphaned ? `${sentence} (No subject now.)` : sentence,
        time.slice(0, 10),
        agent ? `${reviewer} (agent)` : reviewer,
      ]);
      return table(["Id", "Batch", "Decision", "Date", "Reviewer"], cells);
    });
  },
});
