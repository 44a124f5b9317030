import { TREE_GRAPHS } from "../graphs/tree.js";
import type { Inputs } from "../store/graphs.js";

/** No decision is among these, so reviewing neither moves a learned edge nor waits for new evidence. */
export const UNDECIDED = {
  reads: ["catalogue", "spellings", "ontology", "documents", "reference", "dbpedia"],
  settings: ["references", "closedVocabulary"] as const,
};

export const TAG_EVIDENCE_INPUTS = { ...UNDECIDED, reads: [...UNDECIDED.reads, "concepts", "themes"] };

/** All that proposals depend on. */
export const PROPOSAL_INPUTS: Inputs = {
  reads: [...TAG_EVIDENCE_INPUTS.reads, ...TREE_GRAPHS, "next-places", "near-synonyms", "decisions"],
  settings: TAG_EVIDENCE_INPUTS.settings,
};
