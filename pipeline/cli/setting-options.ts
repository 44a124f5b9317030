import type { InferredOptionTypes } from "yargs";
import type { SettingChanges } from "../store/settings.js";
import { flag, grouped, list, text } from "./options.js";

const group = "Settings, which the project remembers:";

export const FILTER_OPTIONS = grouped(group, {
  hide: list("Keep APIs out of all that is public: tag:NAME, source:NAME or api:ID"),
  unhide: list("Take a --hide rule back"),
});

export const SETTING_OPTIONS = grouped(group, {
  preset: { ...text("paper: the OEL-LDA paper's exact filter"), choices: ["auto", "paper"] as const },
  topics: text('The number of merged topics, or "auto"'),
  "ignore-tags": list('Tags that become no concept, separated by commas; "" clears'),
  "closed-vocabulary": flag("Add no concept that the ontology lacks, unless you accept it"),
  embeddings: text('A sentence model, by its name on the Hugging Face hub or its folder, or "off"'),
  base: text("The start of every minted IRI, such as https://apis.example.org/"),
  store: text('The URL of a SPARQL 1.1 store that answers queries, or "embedded"'),
  publish: { ...text("reviewed: publish no edge or link that is a guess"), choices: ["all", "reviewed"] as const },
  title: text('The title of the concept scheme; "" clears, as for the next two'),
  publisher: text("Who publishes the scheme: a name or a URL"),
  license: { ...text("The scheme's licence: a URL or a name"), alias: "licence" },
  ...FILTER_OPTIONS,
});

const orCleared = (value?: string): string | null | undefined => (value === "" ? null : value);

export function settingChangesOf(args: InferredOptionTypes<typeof SETTING_OPTIONS>): SettingChanges {
  return {
    preset: args.preset,
    topics: args.topics === undefined ? undefined : args.topics === "auto" ? null : Number(args.topics),
    ignoreTags: args["ignore-tags"]?.flatMap((list) => list.split(",").map((tag) => tag.trim())).filter(Boolean),
    closedVocabulary: args["closed-vocabulary"],
    embeddings: args.embeddings === "off" ? null : args.embeddings,
    base: args.base,
    store: args.store === "embedded" ? null : args.store,
    publish: args.publish,
    title: orCleared(args.title),
    publisher: orCleared(args.publisher),
    license: orCleared(args.license),
    hide: args.hide,
    unhide: args.unhide,
  };
}
