import type { SimilarApis } from "../../actions/similar.js";
import { TagloomError } from "../../errors.js";
import { apiTitle, describeStored, labelList, textOf, twoPlaces, warnIfNoApis } from "../advice-output.js";
import { defineCommand } from "../command.js";
import { amount, flag } from "../options.js";
import { table } from "../output.js";

function describeSimilar({ api, results, reason }: SimilarApis): string[] {
  const heading = api ? `Closest to the API ${apiTitle(api)}` : "Closest to that text";
  if (reason) return [reason];
  const header = ["Score", "API", "Shared words", ...(api ? ["Shared tags"] : [])];
  const rows = results.map(({ score, words, concepts, ...other }) =>
    [twoPlaces(score), apiTitle(other), words.join(", "), labelList(concepts)].slice(0, header.length),
  );
  return [heading, ...table(header, rows)];
}

export default defineCommand({
  command: "similar [api-or-text..]",
  describe: "List the APIs closest to an API or a description, and why",
  options: (yargs) =>
    yargs
      .positional("api-or-text", {
        type: "string",
        array: true,
        describe: "An id, a name or an IRI; anything else is a description",
      })
      .options({
        text: { type: "boolean", describe: "Take it as a description even if an API has that name" },
        top: amount("How many (default 10)"),
        store: { ...flag("Keep every API's closest APIs as RDF, until the next change"), conflicts: "top" },
      }),
  async run({ apiOrText, _: loose, text, top, store }, { project, show }) {
    const given = textOf(apiOrText, loose);
    if (store) {
      if (given) throw new TagloomError("usage", "--store covers every API, so it takes no name or description.");
      const { storeSimilarities } = await import("../../actions/stored-advice.js");
      show(await storeSimilarities(project), (stored) =>
        describeStored(stored, ["similarity", "similarities"], "similar-apis"),
      );
      return;
    }
    const { similar } = await import("../../actions/similar.js");
    show(await similar(project, text ? { text: given } : given, { top }), describeSimilar);
    await warnIfNoApis(project);
  },
});
