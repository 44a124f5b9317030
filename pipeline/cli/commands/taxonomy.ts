import { checked, wholeNumber } from "../../ranges.js";
import { defineCommand } from "../command.js";
import { amount, flag } from "../options.js";
import { warnIfStale } from "../staleness.js";
import { drawTaxonomy } from "../taxonomy-tree.js";

const CHILDREN_SHOWN = 6;

export default defineCommand({
  command: "taxonomy [concept]",
  describe: "Print the concepts as a tree",
  options: (yargs) =>
    yargs.positional("concept", { type: "string", describe: "Show only this concept and what is under it" }).options({
      depth: amount("How many levels to show (default 2)"),
      "min-apis": amount("Show every concept with at least this many APIs in its branch, and fold the others"),
      outline: flag("Print a list to edit, which `decide FILE` reads back; whole, unless it is cut"),
      all: flag("Fold nothing, within --depth and --min-apis"),
    }),
  async run({ concept, depth, minApis, all, outline }, { project, show }) {
    const view = {
      depth: depth === undefined ? (all ? Infinity : 2) : checked(wholeNumber(1), depth, "--depth"),
      width: all || minApis !== undefined ? Infinity : CHILDREN_SHOWN,
      minApis: checked(wholeNumber(0), minApis ?? 0, "--min-apis"),
    };
    if (outline) {
      const text = await (await import("../../actions/outline.js")).outline(project, { concept, depth, minApis });
      return show({ text }, () => text.trimEnd());
    }
    const { taxonomy } = await import("../../actions/taxonomy.js");
    show(await taxonomy(project, { under: concept }), (entries) => drawTaxonomy(entries, view));
    await warnIfStale(project);
  },
});
