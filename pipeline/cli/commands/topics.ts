import type { NamedShare, TopicEntry } from "../../actions/topics.js";
import { distinctWords } from "../../topics/distinct-words.js";
import { defineCommand } from "../command.js";
import { text } from "../options.js";
import { count, number, table } from "../output.js";
import { warnIfStale } from "../staleness.js";

const TAGS_SHOWN = 4;
const WORDS_SHOWN = 7;

function listTopics(entries: TopicEntry[]): string | string[] {
  if (entries.length === 0) return "No topics. `tagloom run` makes them from APIs that have a description and tags.";
  const isMerged = entries.some(({ tags }) => tags.length > 1);
  const rows = entries.map(({ label, apis, tags, wordWeights }) => {
    const others = tags.filter((tag) => tag !== label);
    const more = others.length > TAGS_SHOWN ? ` +${others.length - TAGS_SHOWN}` : "";
    const cells = [label, number(apis), distinctWords(wordWeights, WORDS_SHOWN).join(" ")];
    return isMerged ? [...cells, others.slice(0, TAGS_SHOWN).join(", ") + more] : cells;
  });
  return table(["Topic", "APIs", "Words", ...(isMerged ? ["Other tags"] : [])], rows);
}

function describeTopic([{ label, apis, tags, words, typicalApis, link, umass, npmi }]: TopicEntry[]): string[] {
  return [
    `${label}: ${count(apis, "API")}`,
    `Tags          ${tags.join(", ")}`,
    `Words         ${words.slice(0, 20).join(" ")}`,
    `Typical APIs  ${typicalApis.map((api) => api.label).join(", ")}`,
    `Coherence     UMass ${umass.toFixed(1)}, NPMI ${npmi.toFixed(3)}`,
    ...(link ? [`DBpedia       ${link}`] : []),
  ];
}

function listShares(shares: NamedShare[]): string | string[] {
  if (shares.length === 0) return "No topics: the model knows none of its words or tags.";
  return table(
    ["Topic", "Share"],
    shares.map(({ label, share }) => [label, `${Math.round(100 * share)}%`]),
  );
}

export default defineCommand({
  command: "topics [tag]",
  describe: "Print the topics, or those of an API or a text",
  options: (yargs) =>
    yargs
      .positional("tag", { type: "string", describe: "Show in full the topic that this tag belongs to" })
      .options({
        model: {
          choices: ["oel", "sl"] as const,
          describe: "oel, the default, merges related tags; sl has a topic for each tag",
        },
        api: text("Show the topics of the API with this id or name"),
        text: text("Infer the topics of this text"),
      })
      .conflicts({ api: ["text", "tag", "model"], text: ["tag", "model"] }),
  async run({ tag, model, api, text }, { project, show }) {
    const { inferTopics, topics, topicsOfApi } = await import("../../actions/topics.js");
    if (api !== undefined) show(await topicsOfApi(project, api), listShares);
    else if (text !== undefined) show(await inferTopics(project, text), listShares);
    else show(await topics(project, { model, tag }), tag === undefined ? listTopics : describeTopic);
    await warnIfStale(project);
  },
});
