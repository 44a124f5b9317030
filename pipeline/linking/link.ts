import type { LinkRelation } from "../decisions/decision.js";
import type { Candidate } from "../graphs/link-sources/candidates.js";

export type LinkStatus = "machine-made" | "proposed" | "imported" | "accepted" | "rejected";

/** A concept's link to a resource elsewhere. A proposed or rejected one is not asserted. */
export interface Link {
  concept: string;
  target: Candidate;
  relation: LinkRelation;
  status: LinkStatus;
  /** A link that a person added has none. */
  score?: number;
  reason: string;
}

export const isAsserted = ({ status }: Link): boolean => status !== "proposed" && status !== "rejected";
