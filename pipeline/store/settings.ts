import { isAbsolute } from "node:path";
import { z } from "zod";
import { TagloomError } from "../errors.js";
import { checked, PROBABILITY, wholeNumber } from "../ranges.js";
import { isIri } from "../rdf/iris.js";
import { DEFAULT_SETTINGS } from "./default-settings.js";

const address = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL, such as https://apis.example.org/." })
  .regex(/^https?:\/\/[^/]/, "must start with http:// or https://.")
  .refine(isIri, "must have no space or other character that an IRI cannot hold.")
  .regex(/^[^/]*\/\/[^/@]*(\/|$)/, "is saved in the project, so it must not hold a user name or password.");

const base = address
  .regex(/^[^?#]*$/, "must have no query and no fragment.")
  .overwrite((text) => text.replace(/\/?$/, "/"));

const line = z
  .string()
  .trim()
  .regex(/^\P{Cc}{1,500}$/u, "must be one line of at most 500 characters.");

/** What a project remembers between commands. */
export const Settings = z.object({
  /** The start of every IRI that Tagloom mints. */
  base,
  /** "paper" is the OEL-LDA paper's exact filter; "auto" follows the catalogue's size. */
  preset: z.enum(["auto", "paper"], 'must be "auto" or "paper".'),
  /** The number of merged topics. Unset, it follows the catalogue. */
  topics: wholeNumber().optional(),
  /** Tags that become no concept. */
  ignoreTags: z.array(z.string()),
  /** Whether a tag that the imported ontology lacks waits for a decision before it becomes a concept. */
  closedVocabulary: z.boolean(),
  /** A sentence model: its name on the Hugging Face hub, or the absolute path of its folder. */
  embeddings: z
    .string()
    .refine(
      (name) => isAbsolute(name) || /^\w[\w.-]*(\/\w[\w.-]*)?$/.test(name),
      "must be a folder, or a model's name such as Xenova/all-MiniLM-L6-v2.",
    )
    .optional(),
  /** Whether the bundled vocabularies are used. */
  references: z.boolean(),
  /** The external SPARQL store that answers this project's queries. */
  store: address.optional(),
  /** New terms that are at least this probable join the taxonomy unreviewed. Unset, none does. */
  grow: PROBABILITY.optional(),
  /** "reviewed" keeps from the public the edges, groupings and links that no person has confirmed. Unset is "all". */
  publish: z.enum(["all", "reviewed"], 'must be "all" or "reviewed".').optional(),
  /** The APIs that the public never sees: "tag:NAME", "source:NAME" or "api:ID". */
  hide: z.array(z.string()).optional(),
  /** The scheme's title. Unset, it is "Tags". */
  title: line.optional(),
  /** Who publishes the scheme: a name or a URL. */
  publisher: line.optional(),
  /** The scheme's licence: a URL or a name. */
  license: line.optional(),
});

export type Settings = z.infer<typeof Settings> & {
  /** Set only in a public view without guesses, where no branches are joined into a topic by their likeness. */
  keepsBranchesApart?: true;
};

/**
 * A value of null puts a setting back to its default, and undefined leaves it. `hide` adds to the filter, so that
 * hiding one thing never shows another; `unhide` takes rules out.
 */
export type SettingChanges = { [Key in keyof Settings]?: Settings[Key] | null } & { unhide?: string[] };

/** A base IRI with its closing slash. */
export const normaliseBase = (text: string): string => checked(base, text, "--base");

/** A rule with its kind. A bare name is a tag. */
export function hidingRule(typed: string): string {
  const [, kind = "tag", name] = /^(?:(tag|source|api):)?(.*)$/s.exec(typed.trim()) as RegExpExecArray;
  if (!name.trim()) throw new TagloomError("usage", "A filter rule is tag:NAME, source:NAME or api:ID.");
  return `${kind}:${name.trim()}`;
}

function changeFilter(current: string[] = [], hide: string[] = [], unhide: string[] = []): string[] | undefined {
  const rules = new Set(current);
  for (const rule of unhide.map(hidingRule)) {
    if (rules.delete(rule)) continue;
    throw new TagloomError("usage", `The filter has no rule "${rule}". It has: ${[...rules].join(", ") || "none"}.`);
  }
  for (const rule of hide) rules.add(hidingRule(rule));
  return rules.size ? [...rules] : undefined;
}

export function changeSettings(current: Settings, { hide, unhide, ...changes }: SettingChanges): Settings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const values = given.map(([key, value]) => [key, value ?? DEFAULT_SETTINGS[key as keyof Settings]]);
  const settings: Settings = { ...current, ...Object.fromEntries(values) };
  if (hide !== undefined || unhide)
    settings.hide = hide === null ? undefined : changeFilter(current.hide, hide, unhide);
  return checked(Settings, settings, { grow: "The probability to grow at" });
}
