import { defineCommand } from "../command.js";
import { named, PAIR_KIND_OPTION, REVIEWER_OPTION, showRecorded } from "../decision-output.js";

export default defineCommand({
  command: "reject <child> <parent>",
  describe: "Reject an is-a pair or a link",
  options: (yargs) =>
    yargs
      .positional("child", named("A label or an IRI"))
      .positional("parent", named("A label, an IRI, or a link's target such as dbr:Hotel"))
      .options(PAIR_KIND_OPTION)
      .options(REVIEWER_OPTION),
  async run({ child, parent, kind, reviewer }, session) {
    const { decidePairs } = await import("../../actions/verdicts.js");
    showRecorded(
      await decidePairs(session.project, [{ child, parent, kind, verdict: "reject" }], { reviewer }),
      session,
    );
  },
});
