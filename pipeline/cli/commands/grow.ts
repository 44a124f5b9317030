import { TagloomError } from "../../errors.js";
import { defineCommand } from "../command.js";
import { amount } from "../options.js";
import { count, table } from "../output.js";

const EDGES_SHOWN = 20;

export default defineCommand({
  command: "grow",
  describe: "Add likely terms and edges without review, marked as machine-made",
  options: (yargs) =>
    yargs.options({
      threshold: amount("The probability that an edge must exceed (default 0.6)"),
      off: { type: "boolean", describe: "Stop growing, and take out what was not confirmed" },
    }),
  async run({ threshold, off }, { project, show }) {
    if (off && threshold !== undefined) throw new TagloomError("usage", "Give --off or --threshold, not both.");
    const { grow } = await import("../../actions/grow.js");
    show(await grow(project, off ? null : threshold), (edges) => {
      const added = count(edges.filter(({ isNew }) => isNew).length, "new concept");
      if (off) return "Growing is off. What it added is gone, unless you accepted it.";
      if (edges.length === 0) return "Growing is on, but the texts give no edge above the threshold.";
      const rows = edges
        .slice(0, EDGES_SHOWN)
        .map(({ child, parent, isNew, probability }) => [
          isNew ? `${child} (new)` : child,
          parent,
          probability?.toFixed(2),
        ]);
      return [
        ...table(["Child", "Parent", "Probability"], rows),
        "",
        `Growing added ${count(edges.length, "machine-made edge")}, with ${added}.`,
        `\`tagloom review --machine-made\` goes through them; \`tagloom grow --off\` stops growing.`,
      ];
    });
  },
});
