import type { Command } from "./command.js";

/** The files in commands/, as help lists them. */
const GROUPS: Record<string, string[]> = {
  "Start here": ["run", "taxonomy", "review", "serve", "publish"],
  "Keep your files clean": ["check", "apply", "changes", "suggest", "audit"],
  "Find and ask": ["search", "similar", "duplicates", "topics", "query", "mcp"],
  Decide: ["proposals", "accept", "reject", "decide", "undo", "decisions", "grow", "link"],
  "Edit the taxonomy": ["add", "rename", "move", "merge", "split", "drop", "define", "label", "relate", "tag", "untag"],
  "Export and measure": ["export", "report", "evaluate"],
  "Look after the project": ["import", "remove", "status", "config", "repair"],
};

const NAMES = Object.values(GROUPS).flat();

const load = async (name: string): Promise<Command> => (await import(`./commands/${name}.js`)).default;

/**
 * Only the command that is named is loaded. Help and mistakes need them all, and since yargs cannot group commands,
 * they are then hidden from its list and come with an overview to print in its place.
 */
export async function commandsFor(words: string[]): Promise<{ commands: Command[]; overview: string }> {
  const named = words.find((word, at) => NAMES.includes(word) && words[at - 1] !== "--project");
  if (named) return { commands: [await load(named)], overview: "" };
  const commands = await Promise.all(NAMES.map(load));
  const lineOf = (name: string): string => `$0 ${name.padEnd(12)}${commands[NAMES.indexOf(name)].describe}`;
  const groups = Object.entries(GROUPS).map(([title, names]) => [`${title}:`, ...names.map(lineOf)].join("\n"));
  return {
    commands: commands.map((command) => ({ ...command, describe: false })),
    overview: ["", ...groups, "`$0 COMMAND --help` shows a command's arguments and options."].join("\n\n"),
  };
}
