import { TagloomError } from "../../errors.js";
import { defineCommand } from "../command.js";
import { importOptionsOf, inputsOf, READ_OPTIONS } from "../import-options.js";
import { flag } from "../options.js";
import { count, warn } from "../output.js";

export default defineCommand({
  command: "apply [inputs..]",
  describe: "Write cleaned and accepted tags back into your own files",
  options: (yargs) =>
    yargs
      .positional("inputs", { type: "string", array: true, describe: "Files, folders or globs" })
      .options({ write: flag("Change the files, instead of only printing the diff"), ...READ_OPTIONS }),
  async run(args, { project, json, show }) {
    const inputs = inputsOf(args.inputs);
    if (inputs.length === 0) throw new TagloomError("usage", "Name the files to change: tagloom apply FILE");
    const { applyTags } = await import("../../actions/apply.js");
    const report = await applyTags(project, inputs, { ...importOptionsOf(args), write: args.write });
    show(report, ({ files }) => files.map(({ diff }) => diff.slice(0, -1)));
    if (json) return;
    const { firstFew } = await import("../../catalogue/reading-notes.js");
    const { files, left, notes, written } = report;
    const changes = `${count(
      files.reduce((sum, { apis }) => sum + apis, 0),
      "API",
    )} in ${count(files.length, "file")}`;
    const summary =
      files.length === 0 ? "Nothing to write." : written ? `Changed ${changes}.` : `--write would change ${changes}.`;
    const byHand =
      left.length > 0
        ? ["These cannot be written safely, and are left to you:", ...firstFew(left).map((each) => `  ${each}`)]
        : [];
    warn([...notes, ...byHand, summary].join("\n"));
  },
});
