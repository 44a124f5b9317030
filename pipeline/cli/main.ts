#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { packageFile } from "../package-files.js";

const isWideEnough = (process.stdout.columns || 120) >= 120;

// Loading every command and laying them out takes twice as long as starting Node, so the build saves what yargs prints.
if (process.argv.slice(2).join(" ") === "--help" && isWideEnough)
  console.log(readFileSync(packageFile("dist/help.txt"), "utf8").trimEnd());
else await import(pathToFileURL(packageFile("dist/command/cli/command-line.js")).href);
