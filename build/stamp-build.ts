// Run by the build. Stages and caches are keyed on this digest, so that new code never reuses what old code computed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "#pipeline/package-files.js";

const digest = createHash("sha256");
for (const folder of ["dist", "queries", "ontologies"].map(packageFile)) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(js|rq|ttl|nt)$/.test(file),
  );
  // The workbench computes nothing that is stored, and the command's bundle is made of the other files.
  for (const file of files.filter((name) => !/^(?:web|command)[\\/]/.test(name)).sort())
    digest.update(readFileSync(join(folder, file)));
}
writeFileSync(packageFile("dist/build-id"), digest.digest("hex"));

const command = packageFile("dist/cli/main.js");
// npx sets this only the first time it runs in a clone, and a rebuild makes the file anew.
chmodSync(command, 0o755);

// The top-level help, which cli/main.ts prints without loading any command.
writeFileSync(packageFile("dist/help.txt"), execFileSync(process.execPath, [command, "help"]));
