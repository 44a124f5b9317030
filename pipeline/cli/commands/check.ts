import type { CheckReport } from "../../actions/check.js";
import { groupBy } from "../../collections.js";
import { RULES, type Rule } from "../../taxonomy/checks/fault.js";
import { defineCommand } from "../command.js";
import { count, number } from "../output.js";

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

export default defineCommand({
  command: "check",
  describe: "Report faults in the taxonomy, and exit with 1 on an error",
  options: (yargs) =>
    yargs
      .option("strict", { type: "boolean", describe: "Exit with 1 on a warning too" })
      .option("ignore", {
        type: "string",
        array: true,
        choices: Object.keys(RULES) as Rule[],
        describe: "Rules to leave out",
      })
      .option("all", { type: "boolean", describe: `List more than ${SHOWN_PER_RULE} faults of a rule` }),
  async run({ strict, ignore, all }, { project, show }) {
    const { check } = await import("../../actions/check.js");
    const report = await check(project, { strict, ignore });
    show(report, () => describeReport(report, all ? Infinity : SHOWN_PER_RULE));
    if (!report.ok) process.exitCode = 1;
  },
});
