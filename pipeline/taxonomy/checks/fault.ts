/** Errors break the SKOS model or make the hierarchy meaningless. Warnings are worth a look. */
export const RULES = {
  "disjoint-classes": "error",
  "label-form": "error",
  "label-in-two-roles": "error",
  "several-preferred-labels": "error",
  "related-and-broader": "error",
  "conflicting-matches": "error",
  cycle: "error",
  "clashing-labels": "warning",
  "redundant-edge": "warning",
  orphan: "warning",
} as const;

export type Rule = keyof typeof RULES;

export interface Fault {
  rule: Rule;
  message: string;
  /** The IRIs that it is about. */
  resources: string[];
}

/** How a message refers to a resource. */
export type Namer = (iri: string) => string;
