/** The rules for the tags of catalogue files. */
export const FILE_RULES = {
  "unknown-tag": { severity: "error", summary: "A tag is no label of an approved concept" },
  "unpreferred-tag": { severity: "warning", summary: "A tag is not written as its concept's label" },
  "untagged-api": { severity: "warning", summary: "An API has no tag" },
} as const;

export type FileRule = keyof typeof FILE_RULES;
