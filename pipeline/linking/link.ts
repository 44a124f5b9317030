import type { LinkRelation } from "../decisions/decision.js";

/** A resource that a name can mean. */
export interface LinkTarget {
  iri: string;
  title: string;
  description: string;
  /** Its categories, classes and superclasses. */
  classes: { iri: string; label: string; isCategory: boolean }[];
}

export interface NameMatch {
  candidate: LinkTarget;
  route: "title" | "alias" | "redirect" | "disambiguation";
  /** The name as the source spells it. */
  name: string;
}

export type LinkStatus = "machine-made" | "proposed" | "imported" | "accepted" | "rejected";

/** A concept's link to a resource elsewhere. A proposed or rejected one is not asserted. */
export interface Link {
  concept: string;
  target: LinkTarget;
  relation: LinkRelation;
  status: LinkStatus;
  /** An agent accepted it, and no person has. */
  agent?: boolean;
  /** A link that a person added has none. */
  score?: number;
  reason: string;
}

export const isAsserted = ({ status }: Link): boolean => status !== "proposed" && status !== "rejected";
