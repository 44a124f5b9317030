import type { Inputs } from "../store/graphs.js";
import { TAG_EVIDENCE_INPUTS } from "./tag-evidence.js";

/** All that proposals depend on. */
export const PROPOSAL_INPUTS: Inputs = {
  reads: [...TAG_EVIDENCE_INPUTS.reads, "ontology", "assertions", "decisions"],
  settings: TAG_EVIDENCE_INPUTS.settings,
};
