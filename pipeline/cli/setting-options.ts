import type { InferredOptionTypes } from "yargs";
import type { SettingChanges } from "../store/settings.js";

const group = "Settings, which the project remembers:";
const text = (describe: string) => ({ type: "string", requiresArg: true, describe, group }) as const;

export const FILTER_OPTIONS = {
  hide: { ...text("Keep APIs out of all that is public: tag:NAME, source:NAME or api:ID"), array: true },
  unhide: { ...text("Take a --hide rule back"), array: true },
} as const;

export const SETTING_OPTIONS = {
  preset: { ...text("paper: the OEL-LDA paper's exact filter"), choices: ["auto", "paper"] },
  topics: text('The number of merged topics, or "auto"'),
  "ignore-tags": { ...text('Tags that become no concept, separated by commas; "" clears'), array: true },
  "closed-vocabulary": {
    type: "boolean",
    describe: "Add no concept that the ontology lacks, unless you accept it",
    group,
  },
  base: text("The start of every minted IRI, such as https://apis.example.org/"),
  store: text('The URL of a SPARQL 1.1 store that answers queries, or "embedded"'),
  ...FILTER_OPTIONS,
} as const;

export function settingChangesOf(args: InferredOptionTypes<typeof SETTING_OPTIONS>): SettingChanges {
  return {
    preset: args.preset,
    topics: args.topics === undefined ? undefined : args.topics === "auto" ? null : Number(args.topics),
    ignoreTags: args["ignore-tags"]?.flatMap((list) => list.split(",").map((tag) => tag.trim())).filter(Boolean),
    closedVocabulary: args["closed-vocabulary"],
    base: args.base,
    store: args.store === "embedded" ? null : args.store,
    hide: args.hide,
    unhide: args.unhide,
  };
}
