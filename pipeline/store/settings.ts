import { TagloomError } from "../errors.js";
import { isIri } from "../rdf/iris.js";

/** What a project remembers between commands. */
export interface Settings {
  /** The start of every IRI that Tagloom mints. */
  base: string;
  /** "paper" is the OEL-LDA paper's exact filter; "auto" follows the catalogue's size. */
  preset: "auto" | "paper";
  /** The number of merged topics. Unset, it follows the catalogue. */
  topics?: number;
  /** Tags that become no concept. */
  ignoreTags: string[];
  /** Whether a tag that the imported ontology lacks waits for a decision before it becomes a concept. */
  closedVocabulary: boolean;
  /** Whether the bundled vocabularies are used. */
  references: boolean;
  /** The external SPARQL store that answers this project's queries. */
  store?: string;
  /** New terms that are at least this probable join the taxonomy unreviewed. Unset, none does. */
  grow?: number;
  /** The APIs that the public never sees: "tag:NAME", "source:NAME" or "api:ID". */
  hide?: string[];
}

export const DEFAULT_PORT = 4747;

export const DEFAULT_SETTINGS: Settings = {
  base: `http://localhost:${DEFAULT_PORT}/`,
  preset: "auto",
  ignoreTags: [],
  closedVocabulary: false,
  references: true,
};

/**
 * A value of null puts a setting back to its default, and undefined leaves it. `hide` adds to the filter, so that
 * hiding one thing never shows another; `unhide` takes rules out.
 */
export type SettingChanges = { [Key in keyof Settings]?: Settings[Key] | null } & { unhide?: string[] };

function requireHttpUrl(name: string, value: string | undefined): void {
  if (value === undefined) return;
  if (!/^https?:\/\/[^/]/.test(value) || !isIri(value) || !URL.canParse(value)) {
    throw new TagloomError("usage", `--${name} must be an http or https URL, such as https://apis.example.org/.`);
  }
  const { username, password } = new URL(value);
  if (username || password) {
    throw new TagloomError("usage", `--${name} is saved in the project, so it must not hold a user name or password.`);
  }
}

/** A base IRI with its closing slash. */
export function normaliseBase(base: string): string {
  requireHttpUrl("base", base);
  if (/[?#]/.test(base)) throw new TagloomError("usage", "--base must have no query and no fragment.");
  return base.endsWith("/") ? base : `${base}/`;
}

/** A rule with its kind. A bare name is a tag. */
function hidingRule(typed: string): string {
  const [, kind = "tag", name] = /^(?:(tag|source|api):)?(.*)$/s.exec(typed.trim()) as RegExpExecArray;
  if (!name.trim()) throw new TagloomError("usage", "A filter rule is tag:NAME, source:NAME or api:ID.");
  return `${kind}:${name.trim()}`;
}

function changeFilter(current: string[] = [], hide: string[] = [], unhide: string[] = []): string[] | undefined {
  const rules = new Set([...current, ...hide.map(hidingRule)]);
  for (const rule of unhide.map(hidingRule)) {
    if (rules.delete(rule)) continue;
    throw new TagloomError("usage", `The filter has no rule "${rule}". It has: ${[...rules].join(", ") || "none"}.`);
  }
  return rules.size ? [...rules] : undefined;
}

export function changeSettings(current: Settings, { hide, unhide, ...changes }: SettingChanges): Settings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const values = given.map(([key, value]) => [key, value ?? DEFAULT_SETTINGS[key as keyof Settings]]);
  const settings: Settings = { ...current, ...Object.fromEntries(values) };
  if (hide !== undefined || unhide)
    settings.hide = hide === null ? undefined : changeFilter(current.hide, hide, unhide);
  const { topics, preset, grow } = settings;
  if (topics !== undefined && !(Number.isInteger(topics) && topics >= 1)) {
    throw new TagloomError("usage", "--topics must be a whole number of 1 or more.");
  }
  if (grow !== undefined && !(grow >= 0 && grow <= 1)) {
    throw new TagloomError("usage", "The probability to grow at must be from 0 to 1.");
  }
  if (preset !== "auto" && preset !== "paper") throw new TagloomError("usage", '--preset must be "auto" or "paper".');
  requireHttpUrl("store", settings.store);
  return { ...settings, base: normaliseBase(settings.base) };
}
