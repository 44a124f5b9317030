import type { Inputs } from "../store/graphs.js";

/** What the current APIs, their concepts and the verdicts on their tags are read from. */
export const TAGGED_GRAPHS: readonly string[] = [
  "catalogue",
  "themes",
  "concepts",
  "decisions",
  "spellings",
  "ontology",
];

/** All that suggestions depend on. It stands apart from the suggester so that a stage can name it without loading that. */
export const SUGGESTER_INPUTS: Inputs = {
  reads: [...TAGGED_GRAPHS, "assertions"],
  settings: ["closedVocabulary", "ignoreTags", "embeddings"],
};
