import type { Command } from "./command.js";

/** The files in commands/, in the order that help lists them. */
const NAMES = [
  ...["run", "import", "remove", "status", "changes", "config", "repair"],
  ...["taxonomy", "topics", "evaluate", "query", "export", "report"],
  ...["proposals", "review", "accept", "reject", "decide", "undo", "decisions", "grow", "link"],
  ...["add", "rename", "move", "merge", "split", "drop", "define", "label", "relate", "tag", "untag", "check", "apply"],
  ...["suggest", "similar", "duplicates", "search", "audit"],
  ...["serve", "publish", "mcp"],
];

/** Only the command that is named first is loaded; help and mistakes need them all. */
export function commandsFor([first]: string[]): Promise<Command[]> {
  const names = NAMES.includes(first) ? [first] : NAMES;
  return Promise.all(names.map(async (name) => (await import(`./commands/${name}.js`)).default));
}
