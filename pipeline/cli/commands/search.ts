import type { SearchResults } from "../../actions/search.js";
import { labelList, textOf, warnIfNoApis } from "../advice-output.js";
import { defineCommand } from "../command.js";
import { amount, list, text } from "../options.js";
import { count, number, table } from "../output.js";

const FACETS_SHOWN = 8;
const EXCERPT_LENGTH = 80;

const excerpt = (text: string): string =>
  text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH - 1).toWellFormed()}…` : text;

function describeResults({ total, offset, results, facets }: SearchResults): string[] {
  if (results.length === 0)
    return [total ? `${count(total, "API")} in all, and none on this page.` : "No API matches."];
  const rows = results.map(({ name, id, concepts, description }) => [
    name ?? id,
    excerpt(labelList(concepts)),
    excerpt(description),
  ]);
  const narrowing = facets.filter((facet) => facet.count < total).slice(0, FACETS_SHOWN);
  const choices = narrowing.map((facet) => `${facet.label} (${number(facet.count)})`);
  return [
    ...table(["API", "Tags", "Description"], rows),
    "",
    `${number(offset + 1)} to ${number(offset + results.length)} of ${count(total, "API")}`,
    ...(choices.length ? [`Narrow with --concept: ${choices.join(", ")}`] : []),
  ];
}

export default defineCommand({
  command: "search [words..]",
  describe: "Find APIs by free text, widened through the taxonomy",
  options: (yargs) =>
    yargs.positional("words", { type: "string", array: true, describe: "With none, every API matches" }).options({
      concept: list("Only APIs under this concept; two mean both"),
      owner: text("Only APIs with this owner, as in Backstage"),
      system: text("Only those of this system"),
      lifecycle: text("Only those at this stage, such as production"),
      top: amount("How many (default 20)"),
      offset: amount("How many to skip"),
    }),
  async run({ words, _: loose, concept, top, offset, owner, system, lifecycle }, { project, show }) {
    const { search } = await import("../../actions/search.js");
    show(
      await search(project, {
        query: textOf(words, loose),
        concepts: concept,
        limit: top,
        offset,
        owner,
        system,
        lifecycle,
      }),
      describeResults,
    );
    await warnIfNoApis(project);
  },
});
