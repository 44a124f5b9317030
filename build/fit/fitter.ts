import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "#pipeline/package-files.js";
import { openProject, type Project } from "#pipeline/store/project.js";

export interface FitOptions {
  /** Also report the scores without each signal. */
  ablate?: boolean;
  /** Replace the weights in pipeline/. */
  write?: boolean;
}

/** One kind of weights. It prints the score of each input with that input left out of the fit. */
export interface Fitter {
  /** Its options, each of which takes a path and may be repeated, with what they mean. */
  inputs: Record<string, string>;
  fit(given: (input: string) => string[], options: FitOptions): Promise<void>;
}

/** Does some work in a project that is removed afterwards. */
export async function inScratchProject<Result>(work: (project: Project) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "tagloom-fit-"));
  try {
    return await work(openProject(join(folder, "project")));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes a source file, given by its path in the package, in the project's format. */
export function writeSource(path: string, code: string): void {
  writeFileSync(packageFile(path), code);
  execFileSync("npx", ["biome", "format", "--write", path], { cwd: packageFile(".") });
  console.log(`Wrote ${path}. \`npm run build:code\` puts it to use.`);
}
