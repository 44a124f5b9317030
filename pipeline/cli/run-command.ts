import yargs from "yargs";
import { messageOf, TagloomError } from "../errors.js";
import { packageVersion } from "../package-files.js";
import { DEFAULT_PROJECT } from "./command.js";
import { commandsFor } from "./command-list.js";
import { text } from "./options.js";
import { warn } from "./output.js";

/** yargs gathers a repeated option into a list, which only list options expect, and turns a bad number into NaN. */
function refuseOddValues(args: Record<string, unknown>, options: unknown): true {
  const lists = (options as { array: string[] }).array.map((name) => name.replaceAll("-", ""));
  const isList = (name: string) => name === "_" || lists.includes(name.replaceAll("-", "").toLowerCase());
  const repeated = Object.keys(args).find((name) => Array.isArray(args[name]) && !isList(name));
  if (repeated) throw new TagloomError("usage", `--${repeated} is given more than once.`);
  const notNumber = Object.keys(args).find((name) => Number.isNaN(args[name]));
  if (notNumber) throw new TagloomError("usage", `--${notNumber} must be a number.`);
  return true;
}

/** Runs one command line, and sets the exit code if it fails. */
export async function runCommand(words: string[], onLoaded?: () => void): Promise<void> {
  try {
    const { commands, overview } = await commandsFor(words);
    onLoaded?.();
    await yargs(words)
      .scriptName("tagloom")
      .usage(
        `Turns a catalogue of Web APIs with messy tags into a taxonomy, topics and linked data.\n\nUsage: $0 <command> [options]${overview}`,
      )
      .parserConfiguration({
        "greedy-arrays": false,
        "parse-numbers": false,
        "parse-positional-numbers": false,
        "dot-notation": false,
      })
      .option("project", { ...text("The project folder"), default: DEFAULT_PROJECT })
      .option("json", { type: "boolean", default: false, describe: "Print JSON" })
      .option("references", { type: "boolean", describe: "With --no-references, use no bundled vocabulary" })
      .group(["project", "json", "references", "help", "version"], "Options of every command:")
      .command(commands)
      .demandCommand(1, "Name a command. Start with: tagloom run FILE")
      .recommendCommands()
      .strict()
      .check(refuseOddValues)
      .version(packageVersion())
      .locale("en")
      // yargs lays out the help of every command that it runs, which is slow only when it wraps.
      .wrap(words.some((word) => word.includes("help")) ? Math.min(120, process.stdout.columns || 120) : null)
      .fail((message, error) => {
        if (error && error.name !== "YError") throw error;
        throw new TagloomError("usage", `${message.replace(/\s*\n\s*/g, " ")} (see --help)`);
      })
      .parseAsync();
  } catch (error) {
    const isExpected = error instanceof TagloomError;
    warn(`tagloom: ${messageOf(error)}${isExpected ? "" : " (TAGLOOM_DEBUG=1 shows where)"}`);
    if (process.env.TAGLOOM_DEBUG) console.error(error);
    process.exitCode = isExpected && error.kind === "usage" ? 2 : 1;
  }
}
