import type { Suggestions } from "../../actions/suggest.js";
import { TagloomError } from "../../errors.js";
import { apiTitle, describeStored, labelList, textOf, twoPlaces, warnIfNoApis } from "../advice-output.js";
import { defineCommand } from "../command.js";
import { REVIEWER_OPTION, showRecorded } from "../decision-output.js";
import { importOptionsOf, READ_OPTIONS } from "../import-options.js";
import { amount, flag, list, text } from "../options.js";
import { count, number, progress, table } from "../output.js";
import { describePlacement } from "../placement-output.js";

function describeTags({ tags, topics, reason }: Suggestions): string[] {
  if (reason) return [`No suggestion. ${reason}`];
  // After the best, a score that prints as 0.00 tells a reader nothing.
  const worthReading = tags.filter(({ score }, rank) => rank === 0 || score >= 0.005);
  const rows = worthReading.map(({ label, concept, score, words, broader }) => [
    twoPlaces(score),
    concept ? label : `${label} (new)`,
    words.join(", "),
    labelList(broader),
  ]);
  const shares = topics.map(({ label, score }) => `${label} ${twoPlaces(score)}`);
  return [
    ...table(["Score", "Tag", "Because of", "Broader"], rows),
    ...(shares.length ? [`Topics: ${shares.join(", ")}`] : []),
  ];
}

function describeEach(rows: Suggestions[]): string[] {
  return rows.flatMap((row, index) => [
    ...(index ? [""] : []),
    apiTitle(row),
    ...describeTags(row).map((line) => `  ${line}`),
  ]);
}

/** Across a whole catalogue, the APIs with nothing to add would bury the others. */
function describeFound(rows: Suggestions[]): string[] {
  const found = rows.filter(({ tags }) => tags.length > 0);
  const summary = `Suggestions for ${number(found.length)} of ${count(rows.length, "API")}`;
  return found.length ? [...describeEach(found), "", summary] : [summary];
}

export default defineCommand({
  command: "suggest [description..]",
  describe: "Suggest tags for a description, a file or every untagged API",
  options: (yargs) =>
    yargs.positional("description", { type: "string", array: true, describe: "What a new API does" }).options({
      name: text("The new API's name"),
      input: {
        type: "string",
        nargs: 1,
        describe: "New APIs, in any catalogue format",
        conflicts: ["api", "all", "accept", "store"],
      },
      api: { ...list("An API of the project"), conflicts: ["all", "store"] },
      all: { type: "boolean", describe: "Every API of the project, tagged or not" },
      top: amount("The most tags for each (default 5)"),
      "min-score": amount("Leave out the tags that score less"),
      accept: {
        ...amount("Accept the suggestions that score this or more"),
        conflicts: ["store", "min-score"],
      },
      store: { ...flag("Keep every API's suggestions as RDF, until the next change"), conflicts: ["top", "min-score"] },
      place: {
        ...flag("With --json, also give the APIs that fit no concept and the concepts that nothing fits"),
        conflicts: ["input", "accept", "store", "all", "api"],
      },
      ...REVIEWER_OPTION,
      ...READ_OPTIONS,
    }),
  async run(args, session) {
    const { project, show } = session;
    const description = textOf(args.description, args._);
    const { name, input, api, all, top, minScore, accept, store, place, reviewer } = args;
    const actions = await import("../../actions/suggest.js");
    const options = { top, minScore, onProgress: progress };
    const apis = all ? "all" : api;
    if (description || args.description?.length || name !== undefined) {
      if (input !== undefined || apis || accept !== undefined || store || place) {
        throw new TagloomError(
          "usage",
          "A description cannot go with --input, --api, --all, --accept, --place or --store.",
        );
      }
      const rows = await actions.suggest(project, [{ name, description }], options);
      show(rows, ([row]) => describeTags(row));
    } else if (input !== undefined) {
      show(await actions.suggestForFile(project, input, { ...importOptionsOf(args), ...options }), describeEach);
    } else if (accept !== undefined) {
      showRecorded(await actions.acceptSuggestions(project, { ...options, apis, minScore: accept, reviewer }), session);
    } else if (store) {
      const { storeSuggestions } = await import("../../actions/stored-advice.js");
      show(await storeSuggestions(project), (stored) =>
        describeStored(stored, ["suggestion", "suggestions"], "suggested-tags"),
      );
    } else if (place || !(apis || args.json)) {
      const { placeCatalogue } = await import("../../actions/placement.js");
      show(await placeCatalogue(project, options), (placement) => describePlacement(placement, top));
      await warnIfNoApis(project);
    } else {
      show(await actions.suggestForApis(project, { ...options, apis }), all ? describeFound : describeEach);
      await warnIfNoApis(project);
    }
  },
});
