import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { packageFile, packageVersion } from "../../pipeline/package-files.js";

test.skipIf(process.platform === "win32")("the built command starts as a program, as npx starts it", () => {
  expect(execFileSync(packageFile("dist/cli/main.js"), ["--version"], { encoding: "utf8" }).trim()).toBe(
    packageVersion(),
  );
});
