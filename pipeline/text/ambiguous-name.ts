import { TagloomError } from "../errors.js";
import { shortened } from "./shortened.js";

const MOST_LISTED = 10;
const NOTE_LENGTH = 80;

/** Refuses a name that fits several things. `describe` gives what tells one from the others, and a longer note. */
export function ambiguousName<Match extends { iri: string }>(
  name: string,
  plural: string,
  matches: readonly Match[],
  describe: (match: Match) => [facts: string, note?: string],
): TagloomError {
  const choices = matches.slice(0, MOST_LISTED).map((match) => {
    const [facts, note] = describe(match);
    return `${match.iri} (${facts}${note ? `: ${shortened(note.replace(/\s+/g, " "), NOTE_LENGTH)}` : ""})`;
  });
  return new TagloomError(
    "usage",
    `"${name}" names ${matches.length} ${plural}. Use one of their IRIs: ${choices.join("; ")}`,
  );
}
