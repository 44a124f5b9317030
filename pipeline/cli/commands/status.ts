import { defineCommand } from "../command.js";
import { count, number, table } from "../output.js";
import { describeOverview } from "../run-summary.js";

export default defineCommand({
  command: "status",
  describe: "Show the project's sources and size, and check its files",
  options: (yargs) => yargs.option("graphs", { type: "boolean", describe: "List the named graphs too" }),
  async run(args, { project, show }) {
    const { status } = await import("../../actions/status.js");
    show(await status(project), (found) => [
      ...table(
        ["Source", "Kind", "Size"],
        found.sources.map(({ name, kind, size, unit }) => [name, kind, count(size, unit.replace(/s$/, ""))]),
      ),
      "",
      ...describeOverview(found),
      found.stale.length ? "`tagloom run` will bring it up to date." : "It is up to date.",
      ...(args.graphs
        ? [
            "",
            ...table(
              ["Graph", "Seen by", "Triples"],
              found.graphs.map(({ name, audience, triples }) => [name, audience, number(triples)]),
            ),
          ]
        : []),
    ]);
  },
});
