import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { FileCheckReport } from "../actions/check-files.js";
import { FILE_RULES } from "../taxonomy/checks/file-rules.js";

/** Code scanning finds a file by its path from the checkout's root, where the command is run. */
function uriOf(file: string): string {
  const path = relative(".", file);
  const isOutside = path.startsWith(`..${sep}`) || isAbsolute(path);
  return isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join("/");
}

/** The report in SARIF 2.1.0. */
export function sarifOf({ faults }: FileCheckReport): object {
  const rules = Object.entries(FILE_RULES).map(([id, { severity, summary }]) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: severity },
  }));
  const results = faults.map(({ rule, severity, file, line = 1, message }) => ({
    ruleId: rule,
    level: severity,
    // Square brackets make a link in a message, and braces a placeholder.
    message: { text: message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } } }],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Tagloom", rules } }, results }],
  };
}
