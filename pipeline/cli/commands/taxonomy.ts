import { defineCommand } from "../command.js";
import { warnIfStale } from "../staleness.js";
import { drawTaxonomy } from "../taxonomy-tree.js";

export default defineCommand({
  command: "taxonomy [concept]",
  describe: "Print the concepts as a tree",
  options: (yargs) =>
    yargs.positional("concept", { type: "string", describe: "Show only this concept and what is under it" }),
  async run({ concept }, { project, show }) {
    const { taxonomy } = await import("../../actions/taxonomy.js");
    show(await taxonomy(project, { under: concept }), drawTaxonomy);
    await warnIfStale(project);
  },
});
