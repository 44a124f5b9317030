import { codeOf, messageOf } from "../errors.js";
import { warn } from "./output.js";
import { runCommand } from "./run-command.js";
import { tuneCompiler } from "./tune-compiler.js";

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") warn(`tagloom: could not write the output: ${messageOf(error)}`);
  process.exit(codeOf(error) === "EPIPE" ? 0 : 1);
});

// Progress that nobody reads must not cost the work.
process.stderr.on("error", () => {});

// The compiler is tuned after the imports: with other flags, Node compiles its own modules afresh.
await runCommand(process.argv.slice(2), tuneCompiler);
