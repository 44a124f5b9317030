// Test files share their modules, so this file, which runs before each of them, is the one that can add a hook to all.
import { afterAll } from "vitest";
import { tuneCompiler } from "../../pipeline/cli/tune-compiler.js";
import { cleanUps } from "./clean-up.js";

// Like a command, a test and its workers are done before most optimising pays.
tuneCompiler();

afterAll(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
