import type { Duplicates } from "../../actions/similar.js";
import { apiTitle, twoPlaces, warnIfNoApis } from "../advice-output.js";
import { defineCommand } from "../command.js";
import { amount } from "../options.js";
import { count } from "../output.js";

function describeGroups(groups: Duplicates[]): string[] {
  if (groups.length === 0) return ["No APIs are that alike. A lower --min-score finds looser groups."];
  const lines = groups.flatMap(({ score, words, apis }) => [
    `${twoPlaces(score)}  ${words.join(", ")}`,
    ...apis.map((api) => `      ${apiTitle(api)}`),
  ]);
  const members = groups.reduce((sum, { apis }) => sum + apis.length, 0);
  return [...lines, "", `${count(members, "API")} in ${count(groups.length, "group")}`];
}

export default defineCommand({
  command: "duplicates",
  describe: "List groups of APIs that do the same thing",
  options: (yargs) => yargs.options({ "min-score": amount("How alike they must be, from 0 to 1 (default 0.5)") }),
  async run({ minScore }, { project, show }) {
    const { duplicates } = await import("../../actions/similar.js");
    show(await duplicates(project, { minScore }), describeGroups);
    await warnIfNoApis(project);
  },
});
