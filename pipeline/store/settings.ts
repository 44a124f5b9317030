import { TagloomError } from "../errors.js";
import { isIri } from "./rdf/iris.js";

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
  /** The SPARQL endpoint that the user named for linking. */
  endpoint?: string;
  /** The external SPARQL store that answers this project's queries. */
  store?: string;
}

export const DEFAULT_PORT = 4747;

export const DEFAULT_SETTINGS: Settings = {
  base: `http://localhost:${DEFAULT_PORT}/`,
  preset: "auto",
  ignoreTags: [],
  closedVocabulary: false,
  references: true,
};

/** A value of null puts a setting back to its default, and undefined leaves it. */
export type SettingChanges = { [Key in keyof Settings]?: Settings[Key] | null };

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

export function changeSettings(current: Settings, changes: SettingChanges): Settings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const values = given.map(([key, value]) => [key, value ?? DEFAULT_SETTINGS[key as keyof Settings]]);
  const settings: Settings = { ...current, ...Object.fromEntries(values) };
  const { topics, preset } = settings;
  if (topics !== undefined && !(Number.isInteger(topics) && topics >= 1)) {
    throw new TagloomError("usage", "--topics must be a whole number of 1 or more.");
  }
  if (preset !== "auto" && preset !== "paper") throw new TagloomError("usage", '--preset must be "auto" or "paper".');
  requireHttpUrl("endpoint", settings.endpoint);
  requireHttpUrl("store", settings.store);
  return { ...settings, base: normaliseBase(settings.base) };
}
