import type { Inputs } from "../../store/graphs.js";

/** All that proposals depend on. */
export const PROPOSAL_INPUTS: Inputs = {
  reads: ["documents", "catalogue", "ontology", "spellings", "concepts", "themes", "assertions", "decisions"],
  settings: ["closedVocabulary"],
};
