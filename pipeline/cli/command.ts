import type { ArgumentsCamelCase, Argv, CommandModule } from "yargs";
import type { Project } from "../store/project.js";
import { printable, progress } from "./output.js";

export const DEFAULT_PROJECT = "./tagloom-project";

export interface GlobalOptions {
  project: string;
  json: boolean;
  references?: boolean;
}

export interface Session {
  project: Project;
  json: boolean;
  /** Prints the value as JSON with --json, and otherwise as the lines that `render` gives. */
  show<Value>(value: Value, render: (value: Value) => string | string[]): void;
}

export interface CommandSpec<Options> {
  /** As yargs takes it: "remove <source>". */
  command: string;
  describe: string;
  options?(yargs: Argv<GlobalOptions>): Argv<GlobalOptions & Options>;
  /** Imports its action when it runs, so that `--help` and the other commands do not load it. */
  run(args: ArgumentsCamelCase<GlobalOptions & Options>, session: Session): Promise<void>;
}

export type Command = CommandModule<GlobalOptions, GlobalOptions>;

export function defineCommand<Options>({ command, describe, options, run }: CommandSpec<Options>): Command {
  return {
    command,
    describe,
    builder: options,
    async handler(args) {
      const { openProject } = await import("../store/project.js");
      const project = openProject(args.project, { references: args.references, onProgress: progress });
      const show: Session["show"] = (value, render) => {
        const text = args.json ? JSON.stringify(value, null, 2) : printable([render(value)].flat().join("\n"));
        if (text) process.stdout.write(`${text}\n`);
      };
      await run(args as ArgumentsCamelCase<GlobalOptions & Options>, { project, json: args.json, show });
    },
  };
}
