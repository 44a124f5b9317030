import { count } from "../text/count.js";
import type { LeftOut } from "./each-file.js";
import type { FieldReport } from "./reader.js";
import { quoted } from "./rows/choose-fields.js";
import { roles } from "./rows/field-names.js";

const shownExamples = 10;

/** One note for each of the first few, then how many more there are. */
export function firstFew(notes: string[]): string[] {
  const more = notes.length - shownExamples;
  return more > 0 ? [...notes.slice(0, shownExamples), `… and ${more.toLocaleString("en")} more.`] : notes;
}

export function skippedNotes({ invalid, otherFiles }: LeftOut, wanted: string): string[] {
  const notes = firstFew(invalid.map((message) => `Skipped ${message.replace(/\.?$/, ".")}`));
  if (invalid.length > 0) notes.unshift(`Skipped as invalid: ${invalid.length.toLocaleString("en")}.`);
  if (otherFiles.length === 0) return notes;
  const examples = otherFiles.slice(0, 5).join(", ") + (otherFiles.length > 5 ? ", …" : "");
  return [...notes, `Skipped ${count(otherFiles.length, "file")} with no ${wanted}: ${examples}`];
}

/** Such as: name from "API", description from "Desc", tags from "Categories" split at ",". */
export function describeFields({ columns, taken, passedOver, tagSeparators }: FieldReport): string {
  const parts = roles
    .filter((role) => taken[role].length > 0)
    .map((role) => {
      const split = role === "tags" && tagSeparators.length > 0 ? ` split at ${quoted(tagSeparators)}` : "";
      const others = passedOver[role] ? ` (not ${quoted(passedOver[role])}; see --${role}-field)` : "";
      return `${role} from ${quoted(taken[role])}${split}${others}`;
    });
  const used = new Set(Object.values(taken).flat());
  const unused = columns.filter((column) => column !== "" && !used.has(column));
  for (const role of ["name", "description", "tags"] as const) {
    if (taken[role].length > 0) continue;
    const hint = role === "tags" && unused.length > 0 ? ` (--tags-field can name one of ${quoted(unused)})` : "";
    parts.push(`no ${role}${hint}`);
  }
  return parts.join(", ");
}
