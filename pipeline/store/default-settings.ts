import type { Settings } from "./settings.js";

// Apart from their schema, so that a command which changes no setting does not load it.
export const DEFAULT_PORT = 4747;

export const DEFAULT_SETTINGS: Settings = {
  base: `http://localhost:${DEFAULT_PORT}/`,
  preset: "auto",
  ignoreTags: [],
  closedVocabulary: false,
  references: true,
};
