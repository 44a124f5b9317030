import { TagloomError } from "../../errors.js";
import { defineCommand } from "../command.js";
import { editAndShow, PAIR_KIND_OPTION, REVIEWER_OPTION, showRecorded } from "../decision-output.js";
import { amount, flag } from "../options.js";
import { PROPOSAL_OPTIONS } from "../proposal-output.js";

const { threshold: _threshold, ...BULK_OPTIONS } = PROPOSAL_OPTIONS;

export default defineCommand({
  command: "accept [child] [parent]",
  describe: "Accept an is-a pair or a link, or every proposal above a probability",
  options: (yargs) =>
    yargs
      .positional("child", { type: "string", describe: "A label or an IRI" })
      .positional("parent", { type: "string", describe: "A label, an IRI, or a link's target such as dbr:Hotel" })
      .option("above", { ...amount("Accept all above this probability"), conflicts: "child" })
      .option("branch", {
        ...flag("Accept the place of the child and of all that is under it"),
        conflicts: ["parent", "above"],
      })
      .options({ ...PAIR_KIND_OPTION, ...REVIEWER_OPTION, ...BULK_OPTIONS }),
  async run({ child, parent, kind, reviewer, branch, above, learner, concept, machineMade }, session) {
    if (above !== undefined) {
      const { acceptAbove } = await import("../../actions/accept-above.js");
      return showRecorded(
        await acceptAbove(session.project, above, { learner, concept, machineMade, reviewer }),
        session,
      );
    }
    if (branch && child !== undefined)
      return editAndShow({ edit: "accept", concept: child, branch }, { reviewer }, session);
    if (child === undefined || parent === undefined)
      throw new TagloomError("usage", "Name a child and a parent, or use --branch or --above.");
    const { decidePairs } = await import("../../actions/verdicts.js");
    showRecorded(
      await decidePairs(session.project, [{ child, parent, kind, verdict: "accept" }], { reviewer }),
      session,
    );
  },
});
