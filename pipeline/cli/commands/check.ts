import type { CheckReport } from "../../actions/check.js";
import type { FileCheckReport } from "../../actions/check-files.js";
import { groupBy } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { RULES, type Rule } from "../../taxonomy/checks/fault.js";
import { FILE_RULES, type FileRule } from "../../taxonomy/checks/file-rules.js";
import { defineCommand } from "../command.js";
import { importOptionsOf, inputsOf, READ_OPTIONS } from "../import-options.js";
import { flag, list, text } from "../options.js";
import { count, emit, number } from "../output.js";
import { sarifOf } from "../sarif.js";

const SHOWN_PER_RULE = 10;

function describeReport({ concepts, errors, warnings, faults }: CheckReport, most: number): string[] {
  const sections = [...groupBy(faults, ({ rule }) => rule)].flatMap(([rule, own]) => [
    `${rule}: ${count(own.length, RULES[rule])}`,
    ...own.slice(0, most).map(({ message }) => `  ${message}`),
    ...(own.length > most ? [`  … and ${number(own.length - most)} more, which --all lists.`] : []),
    "",
  ]);
  return [
    ...sections,
    `Checked ${count(concepts, "concept")}: ${count(errors, "error")}, ${count(warnings, "warning")}.`,
  ];
}

function describeFiles({ files, apis, errors, warnings, faults, notes }: FileCheckReport): string[] {
  const lines = faults.map(
    ({ file, line, severity, message, rule }) => `${file}${line ? `:${line}` : ""}: ${severity}: ${message} [${rule}]`,
  );
  const checked = `${count(apis, "API")} in ${count(files, "file")}`;
  return [...lines, ...notes, `Checked ${checked}: ${count(errors, "error")}, ${count(warnings, "warning")}.`];
}

export default defineCommand({
  command: "check [inputs..]",
  describe: "Report faults in the tags of files, or else in the taxonomy; exit with 1 on an error",
  options: (yargs) =>
    yargs
      .positional("inputs", { type: "string", array: true, describe: "Files, folders or globs; none is imported" })
      .options({
        strict: flag("Exit with 1 on a warning too"),
        ignore: { ...list("Rules to leave out"), choices: [...Object.keys(RULES), ...Object.keys(FILE_RULES)] },
        all: flag(`List more than ${SHOWN_PER_RULE} of the taxonomy's faults of a rule`),
        scheme: text("Check files against this exported ontology, with no project"),
        decisions: { ...text("Exported decisions to apply to it"), implies: "scheme" },
        ...READ_OPTIONS,
        format: text('"sarif" prints SARIF, for a pull request; any other names the files\' format'),
      }),
  async run(args, { project, show }) {
    const { strict, ignore = [], all, scheme, decisions, format } = args;
    const inputs = inputsOf(args.inputs);
    if (inputs.length === 0) {
      if (scheme ?? format) throw new TagloomError("usage", "Name the files to check: tagloom check FILE");
      const { check } = await import("../../actions/check.js");
      const report = await check(project, { strict, ignore: ignore.filter((rule) => rule in RULES) as Rule[] });
      show(report, () => describeReport(report, all ? Infinity : SHOWN_PER_RULE));
      if (!report.ok) process.exitCode = 1;
      return;
    }
    const { checkFiles, checkFilesAgainst } = await import("../../actions/check-files.js");
    const isSarif = format === "sarif";
    const options = {
      ...importOptionsOf(args),
      format: isSarif ? undefined : format,
      strict,
      ignore: ignore as FileRule[],
    };
    const report = await (scheme
      ? checkFilesAgainst({ scheme, decisions }, inputs, options)
      : checkFiles(project, inputs, options));
    if (isSarif) await emit([`${JSON.stringify(sarifOf(report), null, 2)}\n`]);
    else show(report, describeFiles);
    if (!report.ok) process.exitCode = 1;
  },
});
